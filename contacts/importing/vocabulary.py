"""The words that headings and answers use. Patterns are matched against folded text: see `fold`."""

import re
import unicodedata

LANGUAGES = ("en", "es", "pt", "fr", "de", "it", "nl", "id", "tr", "ar", "hi", "ru")

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|ID|SMS)|(?<=[A-Za-z])(?=\d)")
_SPELLED_APART = re.compile(r"(whats) ?(app)|\b(e) (mail)")


def fold(text: str) -> str:
    """Lower case, without accents, and with single spaces in place of punctuation."""
    letters = unicodedata.normalize("NFKD", _CAMEL_CASE.sub(" ", text).casefold()).replace("ı", "i")
    kept = (char if char.isalnum() else " " for char in letters if not unicodedata.category(char).startswith("M"))
    return " ".join(_SPELLED_APART.sub(r" \1\2\3\4 ", "".join(kept)).split())


def _words(alternatives: str) -> re.Pattern[str]:
    """Whole words, separated by |. A space is optional, so "first name" also finds "FIRSTNAME"."""
    patterns = (item if item.isascii() else fold(item) or item for item in re.split(r"\s*\|\s*", alternatives.strip()))
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns).replace(' ', ' ?')})(?!\w)")


WHATSAPP = _words(r"whats ap+\w*|whats|wa|wa id|wpp|wsp|zap|واتساب|واتس|الواتساب|الواتس|व्हाट्सएप|व्हाट्सऐप|ватсап")
MOBILE = _words(r"""
    mobil\w*|mob|mob no|cell\w*|cel|celular\w*|movil|telemovel|handy\w*|portable|gsm|msisdn|hp|no hp|
    hand phone|ponsel|seluler|cep no|mobiel\w*|komorka|simu|di dong|جوال|الجوال|موبايل|الموبايل|المحمول|
    موبائل|मोबाइल|মোবাইল|мобильный|手机|手机号|手机号码|携帯電話|휴대폰
""")
PHONE = _words(r"""
    \w*phone\w*|ph|ph no|tel|tel no|telp|tlp|tlf|telf|\w*telef\w*|telepon|fone|\w*rufnummer|landline|
    contact no|contact num\w*|numero de contacto|numero de contato|dien thoai|sdt|هاتف|الهاتف|تليفون|
    التليفون|تلفن|फोन|फ़ोन|ফোন|телефон|телефона|τηλέφωνο|טלפון|电话|電話|電話番号|전화번호|เบอร์โทร
""")
# These head a phone column only if it holds phone numbers.
MAYBE_PHONE = _words(r"""
    (?:alt|alternate|alternative|other|second) n(?:o|umber)|number|numbers|no|num|numero|nummer|nomor|
    contact\w*|contato|kontak\w*|to|رقم|الرقم|नंबर|номер
""")
NOT_THE_CONTACTS_PHONE = _words(r"""
    fax|telefax|\w*phonetic\w*|type|label|ext|extension|code|prefix|model|brand|imei|owner|assistant|message|
    agent|staff|sales\w*|emergency|referr\w*|manager|driver|vendor|seller|spouse|order|invoice
""")
AREA_CODE = _words("ddd|area code|std code|lada|vorwahl|codigo de area")
PHONE_LABEL = _words("type|label")
ADDRESS = _words("address|billing|shipping|delivery|recipient")
SHIPPING = _words("shipping|delivery|recipient|ship to|envio|entrega")
BILLING = _words("billing|bill to|facturacion|cobranca")
LINE_ITEM = _words(r"line item\w*|item name|item cost|product name|sku")
IDENTIFIER = _words(
    r"id|zip\w*|post code|postal|pin code|pin|code|cep|plz|cpf|cnpj|dni|sku|ref|reference|account|no|number"
)
DATE = _words(r"date|dob|birthday|birth|born|anniversary|visit|since|joined|created|fecha|data|\w*datum|geburtstag")

FULL_NAME = _words(r"""
    name|names|full name|display name|contact|customer|client|cliente|clientes|kunde|person|lead|nombre|
    nombres|nombre completo|nombres? y apellidos?|apellidos? y nombres?|nome|nome completo|nome e cognome|
    contato|nom|nom complet|nom et prenom|nama|nama lengkap|pelanggan|naam|ad soyad|adi soyadi|isim|jina|
    ho ten|ho va ten|imie i nazwisko|vollstandiger name|kundenname|الاسم|اسم|الاسم الكامل|اسم العميل|العميل|
    نام|नाम|पूरा नाम|ग्राहक|ग्राहक का नाम|নাম|имя|фио|όνομα|שם|姓名|名前|氏名|이름|ชื่อ
""")
FIRST_NAME = _words(r"""
    first name|first|f name|given name|forename|vorname|prenom|primeiro nome|primer nombre|nama depan|
    voornaam|ad|adi|imie|الاسم الأول
""")
MIDDLE_NAME = _words("middle name|additional name|segundo nombre")
LAST_NAME = _words(r"""
    last name|last|l name|family name|surname|nachname|familienname|apellidos?|sobrenome|apelido|cognome|
    nom de famille|nama belakang|achternaam|soyad|soyadi|nazwisko|اسم العائلة|उपनाम|фамилия
""")
COMPANY = _words(r"company(?: name)?|organi[sz]ation(?: 1)?(?: name)?|business name|empresa|firma|entreprise")
# Words around a heading that do not change what it is: "What is your name?", "Nome do cliente".
FILLER = _words(r"""
    your|what is|what s|please|enter|the|of|billing|shipping|default|address|customer s?|client s?|
    contact s?|buyer|lead|member|guest|patient|student|party|user s|profile|whatsapp|required|optional|tu|su|
    seu|do|del|de la|du|cliente|contato|contacto|pelanggan|ihr|votre
""")

COUNTRY = _words(r"""
    country|country code|country region|country name|country iso|dial(?:ing)? code|dialling code|
    calling code|isd|isd code|phone code|phone country code|ddi|pais|codigo (?:de )?pais|codigo do pais|pays|
    land|landervorwahl|paese|negara|kode negara|ulke|الدولة|البلد|رمز الدولة|देश|страна
""")
TAGS = _words(
    r"tags?|labels?|groups?|group membership|categories|etiquetas?|etiquettes?|grupos?|etiket\w*|الوسوم|टैग|теги"
)

CONSENT = _words(r"""
    opt in|opt ins|opted in|opted|opt|consent\w*|accept\w*|agree\w*|allow\w*|permi\w*|subscri\w*|marketing|
    offers|promo\w*|broadcasts?|updates|can we|may we|receive|ok to|aceit\w*|acept\w*|autoriz\w*|receber|
    recibir|ofertas|einwillig\w*|zustimm\w*|werbung|consenso|setuju|persetujuan|izin|onay|موافقة|الموافقة|
    موافق|सहमति|согласие
""")
# With no channel named, only these are plainly about being sent marketing.
GENERAL_CONSENT = _words(r"""
    (?:marketing )?opt(?:ed)? in(?: status)?|(?:marketing )?consent(?: status)?|consentim\w*|marketing|
    subscribed|permission|einwilligung|consenso|persetujuan|موافقة|الموافقة|सहमति|согласие
""")
ABOUT_OFFERS = _words(
    r"offers|promotions?|promoco\w*|promociones|ofertas|marketing|werbung|messages|mensagens|mensajes"
)
BROADCAST_SWITCH = _words("allow broadcasts?|allow campaigns?")
REFUSAL = _words(r"""
    opt out|opted out|unsubscri\w*|do not \w+|don t \w+|dnd|dnc|blocked|blacklist\w*|stop|no marketing|
    descadastr\w*|nao contatar|no contactar|baja|abgemeldet|desinscri\w*
""")
# Unlike "Stop" or "Blocked amount", these can head nothing else.
PLAIN_REFUSAL = _words(r"""
    (?:opt out|opted out|unsubscribed?) (?:on|at|date)?|do not contact|dnd|dnc|
    descadastrad[oa]|nao contatar|no contactar|abgemeldet
""")
STATUS = _words("status|state|estado|situacao")
LEFT_THE_LIST = _words("unsubscribed|opted out|opt out|do not contact|blocked")
OTHER_CHANNEL = _words(
    r"email\w*|mail|correo|newsletter|sms|text|calls?|post|push|terms|privacy|cookies?|accepts marketing"
)
TALLY = _words("total|count|used|sent|received|opened|clicked|redeemed")
ABOUT_CONSENT = _words(r"date|time|timestamp|at|ip|source|evidence|reason|review|level|url|data|fecha|datum")

NOT_ASKED = {"not asked", "not set", "not specified", "no answer"}
YES = _words(r"""
    yes|y|true|1|1 0+|ok|okay|sure|on|x|checked|si|sim|s|ja|j|oui|ya|iya|evet|haan|verdadero|verdadeiro|wahr|
    vrai|vero|si acepto|sim aceito|si por favor|sim quero|نعم|हाँ|हां|да|是|✓|✔|✅
""")
YES_AND_MORE = re.compile(r"(?:yes|si|sim|ja|oui) (?!.*\b(?:but|not?|nao|only|solo|so|nur|email|sms)\b).*")
NO = _words(r"""
    no\b.*|n|false|0|0 0+|off|nope|unchecked|nao\b.*|nein\b.*|non\b.*|nee|tidak\b.*|hayir|nahi|falso|falsch|
    faux|لا|नहीं|нет|否|✗|✘|❌
""")
AGREED = _words(r"""
    opt in|opted in|subscribed|agreed?|i agree|i agree to .*|accept|accepted|allowed|granted|consented|
    aceito|aceita|acepto|acepta|autorizo|setuju|موافق
""")
REFUSED = _words(r"""
    opt out|opted out|unsubscribed?|not\b.*|not opted in|never|stop|stopped|declined?|denied|refused|revoked|
    blocked|withdrawn|disagree|do not .*|don t .*|dnd
""")
NOT_REFUSED = _words("(?:not|never) (?:opted out|unsubscribed|blocked)")

SUMMARY_ROW = _words(r"""
    (?:grand )?totals?|sub total|totale?s?|totaal|sum|summe|gesamt\w*|suma|soma|jumlah|toplam|count|average|
    exported|generated|printed|end of|page \d+|\d+ rows|\d+ records|المجموع|الإجمالي|कुल|итого|合计
""")
COUNTRY_NICKNAMES = {
    "uae": "AE",
    "u a e": "AE",
    "ksa": "SA",
    "uk": "GB",
    "england": "GB",
    "scotland": "GB",
    "wales": "GB",
    "great britain": "GB",
    "u s a": "US",
    "united states of america": "US",
    "turkey": "TR",
    "hong kong": "HK",
    "ivory coast": "CI",
}
