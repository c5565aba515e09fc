"""German."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?(?:rabatt|nachlass|günstiger|sparen)|(?:sparen sie|spare) (?:bis zu )?{AMOUNT}",
        r"(?:kostenlose[rn]?|gratis) ?(?:versand|lieferung)|versandkostenfrei|zum halben preis",
    ),
    benefits=(
        r"\w{0,12}rabatt\w*|\w{0,12}gutschein\w*|(?:sonder|top-?|wochen)angebot\w*|\w{0,8}schlussverkauf|gewinnspiel",
        r"(?:unsere|exklusive|aktuelle|neue)n? angebote|im angebot|(?:sonder|aktions|vorteils)preis\w*|schnäppchen",
        r"reduziert|geschenkt|(?:im|sommer|winter)[-\s]?sale|doppelte punkte",
        r"gratis",
    ),
    pitches=(
        r"jetzt (?:kaufen|shoppen|zugreifen|bestellen|entdecken|sichern|upgraden|sparen)|sicher(?:n sie sich|e dir)",
        r"neuen? \w{0,12}kollektion|neuheiten|nur für kurze zeit|solange der vorrat|nicht verpassen",
        r"(?:auf|für|bei) (?:ihre|deine)[nmr]? nächsten? (?:bestellung|einkauf|buchung|besuch)|warenkorb",
        r"(?:entdecke|probiere?|teste)(?:n sie)? (?:auch|jetzt|unser\w*)|auch gefallen|passend dazu|dazu passt",
        r"(?<!störung\s)(?<!wartung\s)wieder (?:verfügbar|auf lager)",
        r"freunde (?:werben|einladen)|empfehlen sie uns|empfiehl uns|wir vermissen",
        r"(?:lade|laden sie|hol dir) (?:dir |sich )?(?:jetzt )?unsere app|folgen? (?:sie )?uns|zum geburtstag",
        rf"für nur {AMOUNT}",
        r"stöber(?:e|n sie)|wechs(?:le|eln sie) (?:jetzt )?zu[mr]?|und spar(?:e|en)|neu (?:bei uns|im sortiment)",
        rf"gönn(?:e? dir|en sie sich)|für {AMOUNT} mehr|(?:schon )?ab {AMOUNT}",
        r"für jede empfehlung|nur (?:heute|diese woche)",
        r"(?:hol dir|holen sie sich) jetzt|(?:kennen sie|kennst du) schon|unser sale|jetzt (?:günstiger|dazubuchen)",
        r"(?:schau dir|schauen sie sich|sieh dir) (?:unser\w*|an, was)|lange nicht (?:mehr )?gesehen|letzte chance",
        r"(?:versicher|schütz|buch)(?:e|en sie) (?:auch|gleich)|im preis gesenkt",
    ),
    records=(
        r"eingelöst|abgezogen|gutgeschrieben|inklusive|rechnung|verrechnet|berücksichtigt|abgemeldet|keine",
        r"bestellter?|wurde",
        r"nach abzug",
        r"enthalten|\w*betrag|(?:aus ihrer|aus deiner|dieser) bestellung|abgelaufen|nicht gültig|ungültig",
    ),
    urgings=(r"genieße(?:n sie)?|nutze(?:n sie)?|schenken wir",),
    asks_for_a_reply=(r"antworte(?:n sie)?|schreib(?:en sie)? uns",),
)
