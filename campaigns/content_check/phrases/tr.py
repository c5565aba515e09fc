"""Turkish. Its endings vary, so most entries are stems."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, FEW, Phrasebook

PHRASES = Phrasebook(
    offers=(rf"{AMOUNT}(?:'\w+ varan)? indirim\w*|ücretsiz kargo|kargo bedava|\d al \d öde|yarı fiyat\w*",),
    benefits=(
        r"indirim\w*|kampanya\w*|fırsat\w*|kupon\w+|hediye(?! paket| kartı sipariş)\w*|bedava|çekiliş\w*|özel fiyat\w*",
    ),
    pitches=(
        r"(?:hemen|şimdi) (?:al|alın|satın al\w*|sipariş ver\w*|başvur\w*)",
        r"alışverişe başla\w*|(?<!lütfen\s)kaçırma(?:yın)?",
        r"sonraki (?:alışveriş|sipariş)\w*[dt]e|yeni (?:koleksiyon|sezon|ürünler)\w*|keşfe[dt]\w*|sepetin\w*",
        r"stoklarla sınırlı|sınırlı süre\w*|(?:tekrar|yeniden) stok\w*|arkadaş\w+ davet|kazan(?:ın)?|s\w+i özledik",
        r"uygulamamızı indir\w*|bizi takip|beğenebil\w+|doğum günün\w* kutlu",
        r"size özel|ürünler\w* göz at\w*|(?:pakete|üyeliğe|premium'a) geç(?:in)?|daha az öde\w*|tasarruf e[dt]\w*",
        rf"{AMOUNT} farkla|sadece {AMOUNT}|arkadaş\w+ (?:getir|öner)\w*",
        r"ikiye katla\w*|(?:bugüne|bu haftaya|üyelere) özel",
        rf"d[ae] {FEW}(?:güvenceye al|sigortala|deney|ekley)\w*|fiyatı düştü|ucuzladı|biliyor muydunuz|denediniz mi",
        r"(?:koleksiyon|katalo[gğ]|model)\w+ (?:göz at|incele)\w*|son şans|kendinizi şımart\w*",
    ),
    records=(
        r"uygulan(?:dı|mıştır)|kullanıl(?:dı|mıştır)|yüklendi|toplam|dahil|fatura\w*|almayacaksın\w*",
        r"indirim sonrası",
        r"tutar\w*|ödenecek|siparişinizdeki|geçersiz|geçerli değil\w*|süresi dol\w+|iade\w*",
    ),
    urgings=(r"yararlan(?:ın)?|yakala(?:yın)?",),
    asks_for_a_reply=(r"yanıtla\w*|bize yaz\w*",),
)
