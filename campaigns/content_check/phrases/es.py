"""Spanish."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, FEW, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?(?:de )?(?:descuento|dto)|(?:descuento del?|ahorr[ae]) (?:hasta )?(?:un )?{AMOUNT}",
        r"[23]x[12]|envíos? (?:gratis|gratuitos?)|mitad de precio",
    ),
    benefits=(
        r"descuentos?|cupón(?:es)?|promoción(?:es)?|rebajas?|ofertas?(?! de (?:empleo|trabajo))|sorteo|buen fin",
        r"de regalo|un regalo|precios? (?:especial(?:es)?|exclusivos?|de lanzamiento)|meses sin intereses",
        r"(?:puntos dobles|doble de puntos)|(?<!llama\s)(?<!llame\s)gratis",
    ),
    pitches=(
        r"(?<!tu\s)(?<!su\s)(?:compra|compre|comprar|pide|pídelo) (?:ahora|ya|hoy)|aprovech[ae]|llévate|usa el cupón",
        r"(?:en|para) (?:tu|su) próxim[ao] (?:compra|visita|reserva)|en (?:tu|su) próximo pedido",
        r"nuev[ao]s? (?:colección|temporada|línea|productos|menú|modelos)|(?:las|nuestras) novedades",
        r"no te (?:lo |la |los )?pierdas|(?:descubr[ea]|conoce|conozca|prueba|explora) (?:nuestr[ao]s?|l[ao] nuev[ao])",
        r"también te (?:puede|podría|va a)? ?(?:gustar|interesar|encantar)\w*|te (?:puede|podría) (?:gustar|interesar)",
        r"(?:tu|su|el) carrito|últimas unidades|(?:por )?tiempo limitado|hasta agotar|vuelve a estar disponible",
        r"(?:invita|recomienda|refiere) a (?:un|tus) amig\w+|y gana|te (?:extrañamos|echamos de menos)",
        r"feliz cumpleaños",
        r"descarg(?:a|ue) (?:nuestra|la) (?:app|aplicación)|síguenos|suscríbete|pásate a|mejora tu plan|preaprobad[oa]",
        rf"por (?:tan )?s[oó]lo {AMOUNT}",
        rf"(?:añade|agrega|suma) {FEW}{FEW}por {AMOUNT}|c[aá]mbiate al?|y (?:paga menos|ahorr[ae])",
        r"nuestr[ao]s? nuev[ao]s?(?! (?:direcci|horario|n[uú]mero))",
        r"echa un vistazo a (?:nuestr|l[ao]s? nuev)\w+|canjea tus|completa tu (?:look|compra)|hazte (?:socio|miembro)",
        r"(?:reserva|pide|lleva|contrata) también",
        rf"s[oó]lo (?:por )?(?:hoy|esta semana|este (?:mes|fin))|desde (?:s[oó]lo )?{AMOUNT}",
        rf"por {AMOUNT} más|trae a un amig\w+|date un (?:gusto|capricho)|acaban? de llegar a (?:la )?tienda",
        r"combinan? (?:\w+ )?con|sabías que (?:ya|ahora) puedes|(?:ya )?conoces nuestr\w+|baj(?:ó|aron) de precio",
        r"(?:asegura|protege|añade|agrega|activa|prueba) también",
        r"(?:mira|visita|ven a ver) nuestr[ao]s? (?:colecci|cat|tienda en)\w+",
        r"(?:para|en) la próxima (?:compra|visita)|última oportunidad|consiéntete|hace (?:mucho|tiempo) que no",
    ),
    records=(
        r"aplicad[oa]s?|aplic(?:ó|amos)|acreditad[oa]s?|utilizad[oa]s?|incluid[oa]s?|incluye|canjead[oa]s?|factura",
        r"ya no (?:recibir|te enviar|le enviar)\w+|de baja|ahorraste",
        r"devolución|reemplaz\w+|pedido con",
        r"nómina|fue de|después del descuento",
        r"(?:fue|fueron|ha sido) \w+d[oa]s?|(?:de [ts]u|este) pedido|a pagar|no (?:es|era) válid[oa]|venció|caducó",
    ),
    urgings=(r"obtén|obtenga|disfrut[ae]|consigue|te regalamos",),
    asks_for_a_reply=(r"respond[ae]|responder|cuéntanos|dinos|escríbenos",),
)
