"""French."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, FEW, NUMBER, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?(?:de (?:réduction|remise)|offerts?)|(?:économisez|(?:remise|réduction) de) (?:jusqu'à )?{AMOUNT}",
        rf"[-−]{NUMBER} ?% sur|livraison (?:gratuite|offerte)|frais de port offerts|moitié prix",
    ),
    benefits=(
        r"soldes|réductions?|(?:des|nos) remises",
        r"offres? (?:spéciale|exclusive|limitée|de bienvenue|valable)s?|nos offres",
        r"ventes? (?:privée|flash)s?|bons? d'achat|(?:un|en) cadeau|offerte?s?|jeu[-\s]concours|points doublés",
        r"(?:prix|tarif) (?:spécial|réduit|préférentiel|de lancement)",
    ),
    pitches=(
        r"(?:achetez|commandez|acheter|commander) (?:dès )?(?:maintenant|vite)|profitez-en|j'en profite|craquez",
        r"(?:sur|pour) votre (?:prochaine (?:commande|visite|réservation)|prochain (?:achat|séjour))",
        r"nouvelle (?:collection|gamme|carte de saison)|nouveautés|(?:découvrez|essayez) (?:aussi|nos|notre)",
        r"(?:aimerez|aimer) aussi|(?:pourrai(?:en)?t|va|vont) (?:aussi )?vous plaire",
        r"votre panier(?! de)|ne (?:manquez|ratez) pas(?! votre)",
        r"durée limitée|stocks? limités?|de retour en stock|parrainez|tentez de gagner|et gagnez|vous nous manquez",
        r"téléchargez (?:notre |l')appli\w*|suivez-nous|abonnez-vous|passez (?:à|au) (?:l'offre|la formule|premium)",
        rf"joyeux anniversaire|pour seulement {AMOUNT}",
        r"complétez votre (?:tenue|look|achat)|optez pour|payez moins|et économisez|devenez membre",
        rf"pensez à nos|à partir de {AMOUNT}|pour {AMOUNT} de plus",
        r"faites-vous plaisir|(?:aujourd'hui|ce week-end) seulement",
        r"(?:deuxième|seconde?) \w+ (?:est )?à",
        rf"ajoutez {FEW}(?:option|bouquet|pack|formule)|sans engagement|et si vous",
        r"(?:assurez|protégez|équipez|testez) (?:aussi|également)",
        r"connaissez-vous (?:notre|nos)|a baissé de prix|prix en baisse",
        r"(?:venez voir|parcourez|jetez un œil à) (?:notre|nos)|offrez-vous|dernière chance|cela fait longtemps",
    ),
    records=(
        r"appliquée?s?|déduite?s?|facture|créditée?s?|incluse?s?|utilisée?s?|ne recevrez plus|désinscrite?",
        r"après (?:remise|réduction)",
        r"remplace|(?:a|ont) été \w+|(?:de votre|cette) commande|à (?:payer|régler)|expiré|pas valable",
    ),
    urgings=(r"profitez|bénéficiez|obtenez|recevez",),
    asks_for_a_reply=(r"répondez|dites-nous|écrivez-nous",),
)
