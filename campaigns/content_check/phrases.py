"""How shops word a promotion in English, Hindi, Hinglish, Portuguese, Spanish, Indonesian, French, German and Arabic.

The patterns meet text that is in lower case and has no Latin accents.
"""

import re

_NUMBER = r"(?:\d+(?:[.,]\d+)*|\{\{\s*\w+\s*\}\})"
_MONEY = rf"(?:(?:[₹$€£]|rs\.?|r\$|rp\.?|inr|usd) ?{_NUMBER}(?: ?(?:rb|ribu|k))?|{_NUMBER} ?(?:[₹$€£]|rs|rupees))"
_AMOUNT = rf"(?:{_NUMBER} ?(?:%|per ?cent)|{_MONEY})"
# Python does not count Devanagari's vowel signs as parts of a word.
_LETTER = r"[\w\u0900-\u0963]"


def reads_language(code: str) -> bool:
    return code.partition("_")[0] in ("en", "hi", "pt", "es", "id", "fr", "de", "ar")


def _any_of(*patterns: str) -> re.Pattern[str]:
    spaced = "|".join(patterns).replace(" ?", r"\s*").replace(" ", r"\s+")
    return re.compile(rf"(?<!{_LETTER})(?:{spaced})(?!{_LETTER})")


# Each names one particular benefit, so two different ones make two offers.
OFFERS = _any_of(
    rf"{_AMOUNT} ?(?:off|cash ?back|discount|(?:de )?(?:desconto|descuento|dto)|(?:ki |ka )?ch+(?:oo|u)t|(?:की )?छूट)",
    rf"{_AMOUNT} (?:tak (?:ki |ka )?(?:ch+(?:oo|u)t|discount|off)|तक (?:की )?छूट)",
    rf"(?:save|discount of|desconto de|descuento del?|economize|ahorra|diskon|potongan|hemat|cash ?back) "
    rf"(?:up to |ate |hasta |hingga |sampai )?{_AMOUNT}",
    r"(?:get|take|flat|enjoy|extra) \{\{\w+\}\} off",
    r"buy (?:\d|one|two),? get (?:\d|one|two)|bogo|half[-\s]price|leve \d,? pague \d|[23]x[12]|beli \d gratis \d",
    r"free (?:shipping|delivery|gift|sample)s?|frete gratis|envios? gratis|gratis ongkir|(?:मुफ़्त|मुफ्त|फ्री) डिलीवरी",
    rf"{_AMOUNT} ?(?:de (?:reduction|remise)|rabatt)",
    rf"(?:economisez|sparen sie|spare|خصم) (?:jusqu'a |bis zu )?{_AMOUNT}",
    r"livraison (?:gratuite|offerte)|(?:kostenloser|gratis) ?versand|(?:شحن|توصيل) مجاني",
)

# These sell, unless the sentence only records what a customer has already had.
BENEFITS = _any_of(
    r"discounts?|coupons?|vouchers?|promo(?:tion(?:al|s)?)?|cash ?back|clearance|bestsellers?",
    r"(?:special|exclusive|festive|limited|best|new|latest|great|hot|top|today's|weekend|diwali) (?:offer|deal)s?",
    r"(?:our|more) (?:offers|deals)|offer (?:ends|valid|expires)",
    r"(?:flash|mega|big|festive|summer|winter|spring|season|weekend|diwali|holiday|friday|our) sale|on sale",
    r"sale (?:is (?:live|on|here)|starts|ends|begins|shuru)",
    r"छूट (?:पाएं|पाएँ|पाइए|का लाभ)|(?:भारी|विशेष|खास|ख़ास) छूट|ऑफ़र|ऑफर|डिस्काउंट|कूपन|कैशबैक|सेल|धमाका",
    r"dhamaka|(?:khaa?s|naya|naye) offers?|(?:bhaa?ri|khaa?s) ch+(?:oo|u)t",
    r"descontos?|cupom|cupons|promocao|promocoes|ofertas?|liquidacao",
    r"descuentos?|cupon(?:es)?|promocion(?:es)?|rebajas",
    r"diskon|kupon|obral|penawaran (?:spesial|khusus|terbatas)|cuci gudang",
    r"soldes|bons? de reduction|offres? (?:speciale|exclusive|limitee)s?",
    r"rabatt(?:e|code)?|gutschein(?:code)?|sonderangebote?|schlussverkauf",
    r"خصومات|تخفيضات|كوبون|كود (?:ال)?خصم|عرض (?:خاص|حصري)|عروضنا",
)

# These sell wherever they stand.
PITCHES = _any_of(
    r"(?<!your\s)(?<!the\s)(?<!our\s)(?:(?:shop|buy|order) (?:now|today|again)|shop (?:the|our))",
    r"grab (?:yours|it|now)|use (?:the )?(?:promo|coupon) code",
    r"(?:off|save on) your next (?:order|purchase|visit)|while stocks? lasts?|selling fast|refer a friend",
    r"new (?:arrivals?|collection(?! (?:time|date|point|slot|code))|range)|just launched|check out our",
    r"you (?:may|might) also like|(?:left|still) in your cart",
    r"don't miss out|limited[-\s]time (?:only|offer|deal)|upgrade (?:now|today)|chance to win",
    r"अभी (?:खरीदें|ख़रीदें|ऑर्डर करें)|नया कलेक्शन|अगली (?:खरीद|ख़रीद|खरीदारी) पर",
    r"abhi (?:khar(?:ee|i)d|order kar|shop kar)(?:e|ein|en|o|iye)|naya collection",
    r"compre (?:agora|ja|ahora|ya)|aproveite (?:ja|agora|nossas?|nossos?)|nova colecao|imperdivel|use o cupom",
    r"(?:na|en) (?:sua|tu|su) proxima compra|compra (?:ahora|ya)|nueva coleccion|no te lo pierdas|usa el cupon",
    r"(?:beli|belanja|pesan) sekarang|koleksi (?:baru|terbaru)|jangan lewatkan promo|(?:pembelian|belanja) berikutnya",
    r"(?:achetez|commandez) (?:maintenant|vite)|profitez-en|nouvelle collection",
    r"sur votre (?:prochaine commande|prochain achat)",
    r"jetzt (?:kaufen|shoppen|zugreifen)|neue kollektion|nur fur kurze zeit",
    r"auf (?:ihre|deine)n? nachsten? (?:bestellung|einkauf)",
    r"(?:تسوق|اشتر|اطلب) ال[آا]ن|تشكيلة جديدة|لفترة محدودة",
)

# The marks of a receipt: the benefit is in the past.
ALREADY_HAD = _any_of(
    r"applied|credited|redeemed|refunded|deducted|included|includes|including|used|you saved|(?:sub)?total|invoice",
    r"लागू (?:किया|की|हो)|जमा (?:हो|कर)|कुल|(?:apply|credit|jama|laa?gu) (?:ho|kiya|kar diya)",
    r"aplicad[oa]s?|a?creditad[oa]s?|utilizad[oa]s?|incluid[oa]s?|inclus[oa]|canjead[oa]s?|resgatad[oa]s?",
    r"(?:telah|sudah|berhasil) (?:di\w+|masuk)|diterapkan|termasuk",
    r"appliquee?s?|deduite?s?|facture|eingelost|abgezogen|gutgeschrieben|inklusive|rechnung",
    r"تم (?:تطبيق|استخدام|خصم)|الإجمالي",
)
# An invitation to write back.
ASKS_FOR_A_REPLY = _any_of(
    r"reply|tell us|let us know|(?:message|ask|write to) us|जवाब|बताएं|बताएँ|बताइए|jawab|batao|bata(?:ye|iye|yein|en)",
    r"respond[ae]|responder|cuentanos|dinos|conte (?:pra|para)|balas",
    r"repondez|dites-nous|antworte(?:n sie)?|راسلنا|أخبرنا",
)
# A line of a bill, such as "Discount: ₹100".
BILL_LINE = re.compile(rf"\s*[\w\u0900-\u0963 ]{{1,24}}:\s*[-−]?\s*(?:{_AMOUNT}|{_NUMBER})\s*\.?\s*")
