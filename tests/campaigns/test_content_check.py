"""The wordings here are made up, and model-labelled."""

import pytest
from django.urls import reverse

from campaigns.content_check import advice_for, promotion_in
from crm.whatsapp.models import Channel, Template
from crm.workspaces.models import Workspace

STOP = {"type": "QUICK_REPLY", "text": "Stop offers"}


def template(body, category="UTILITY", buttons=()):
    components = [{"type": "BODY", "text": body}, {"type": "BUTTONS", "buttons": list(buttons)}]
    return Template(category=category, components=components)


def failed(body="Hi {{1}}, it's Marigold. 10% off today. Which size?", buttons=(STOP,), name="Marigold & Co"):
    channel = Channel(display_name=name, workspace=Workspace(name="Marigold Textiles"))
    return {check.code for check in advice_for(template(body, "MARKETING", buttons), channel) if not check.passed}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Your order has shipped. Get *20% OFF* shoes this week!", ["20% OFF"]),
        ("Delivered! Take {{2}} off bags. Shop now.", ["Take {{2}} off", "Shop now"]),
        ("Your total is ₹900, and there is Rs. 100 off your next order.", ["Rs. 100 off your next order"]),
        ("आपका ऑर्डर भेज दिया गया है। अगली खरीद पर 10% की छूट!", ["अगली खरीद पर", "10% की छूट"]),
        ("Order aa gaya. Diwali dhamaka, abhi kharidein!", ["dhamaka", "abhi kharidein"]),
        ("Pedido enviado. Veja a PROMOÇÃO com frete grátis.", ["PROMOÇÃO", "frete grátis"]),
        ("Tu pedido llegó. Mira la nueva colección con 15% de descuento.", ["nueva colección", "15% de descuento"]),
        ("Pesanan dikirim. Diskon hingga 50%, belanja sekarang!", ["Diskon hingga 50%", "belanja sekarang"]),
        ("Votre colis est livré. Découvrez nos NOUVEAUTÉS.", ["Découvrez nos", "NOUVEAUTÉS"]),
        ("Paket ist da. _Nur für kurze Zeit_ mit 10 % Rabatt.", ["Nur für kurze Zeit", "10 % Rabatt"]),
        ("Ordine spedito. Invita un amico!", ["Invita un amico"]),
        ("Kargonuz yolda. %30 İNDİRİM başladı.", ["%30 İNDİRİM"]),
        ("تم شحن طلبك. تسوق الان بخصم ٢٠٪", ["تسوق الان", "بخصم ٢٠٪"]),
        ("Your total is ₹900, so enjoy 10% off shoes.", ["10% off"]),
    ],
)
def test_a_promotion_in_a_utility_template_is_pointed_at(body, words):
    promotion = promotion_in(template(body))
    assert promotion.words == words
    assert "".join(text for text, _ in promotion.passages[0].pieces) == body


@pytest.mark.parametrize(
    "body",
    [
        "We shipped your order today. Feel free to reply, or call our toll-free number.",
        "The driver dropped {{1}} off at your door. Collect the rest from the shop today.",
        "Items: {{1}}\nDiscount: -₹{{2}}\nTotal: {{3}}",
        "Your coupon was applied and you saved 10%. Cashback of ₹50 has been credited.",
        "Your bill is due tomorrow. Pay now to avoid a late fee. We offer our apologies for the delay.",
        "Use code {{1}} to open the locker. Your new collection time is {{2}}.",
        "The payment for your next order is due on Friday.",
        "आपका पार्सल छूट गया था, कल पहुँचेगा। सेलर से संपर्क करें।",
        "Aapka order kal deliver hoga. Cashback credit ho gaya hai.",
        "Seu pedido saiu para entrega. Desconto aplicado: R$ 10,00.",
        "Track it at https://shop.example/promo/track?id={{1}}. You have been unsubscribed from our offers.",
        "Tu pedido sale hoy. Recibimos el pago de tu compra.",
        "Pembayaran diterima. Voucher telah digunakan untuk pesanan {{1}}.",
    ],
)
def test_an_ordinary_update_is_not_a_promotion(body):
    assert promotion_in(template(body)) is None


def test_a_button_can_be_the_promotion_and_marketing_may_promote():
    assert promotion_in(template("Shipped.", buttons=[{"type": "URL", "text": "Shop now"}])).words == ["Shop now"]
    assert promotion_in(template("50% off. Shop now!", "MARKETING")) is None


def test_each_check_fails_for_its_own_fault_alone():
    assert failed() == set()
    assert failed(name="Sales Team 2") == failed(name="") == {"display_name"}
    assert failed("Big news for you this week, friend?\nFrom Marigold") == {"first_line"}
    assert failed("Hi {{1}},\n\nMarigold has 10% off. Yes, save 10%! Reply to order.") == set()
    assert failed("Marigold: 10% off kurtas, 30% off sarees and free shipping. Which one?") == {"one_offer"}
    assert failed("Marigold has news. " + "It is long. " * 40 + "Which size?") == {"short"}
    assert failed("Marigold has 10% off. Reply STOP to opt out. https://m.example/?a") == {"reason_to_reply"}
    assert failed("Marigold has 10% off.", buttons=[{"type": "QUICK_REPLY", "text": "Show me"}, STOP]) == set()
    assert failed(buttons=[{"type": "QUICK_REPLY", "text": "Tell me more"}]) == {"opt_out_button"}
    assert failed(buttons=[{"type": "URL", "text": "Unsubscribe"}]) == {"opt_out_button"}


def test_a_carousels_opt_out_button_is_on_its_cards():
    carousel, channel = template("New colours.", "MARKETING"), Channel(workspace=Workspace(name="Marigold"))
    carousel.components.append(
        {"type": "CAROUSEL", "cards": [{"components": [{"type": "BUTTONS", "buttons": [STOP]}]}]}
    )
    assert "opt_out_button" in [check.code for check in advice_for(carousel, channel) if check.passed]


def test_the_templates_page_shows_the_words_as_text(shop, signed_in):
    update, slug = shop.template("order_update"), shop.workspace.slug
    Template.objects.filter(pk=update.pk).update(components=template("<i>Shipped</i>. Shop now").components)
    address = reverse("studio:detail", args=[slug, update.pk])
    listed = signed_in().get(reverse("whatsapp:templates", args=[slug]), {"name": "order update"}).text
    assert address in listed
    assert "1 thing to fix" in listed
    page = signed_in().get(address).text
    assert "&lt;i&gt;Shipped&lt;/i&gt;. <mark><b>Shop now</b></mark>" in page


@pytest.mark.parametrize(
    ("body", "promotes"),
    [
        ("Delivered. Insure your home as well.", True),
        ("Your plan is active. Cloud backup is just $2 a month.", True),
        ("Shipped. 20% off on your order tomorrow.", True),
        ("The voucher did not cover this order.", False),
        ("Importo scontato da pagare: 12 €.", False),
    ],
)
def test_another_product_or_a_price_promotes_and_a_benefit_in_the_customers_own_order_does_not(body, promotes):
    assert bool(promotion_in(template(body))) is promotes
