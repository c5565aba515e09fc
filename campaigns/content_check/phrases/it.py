"""Italian."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?di sconto|(?:sconto del|sconto di|risparmia) (?:fino al? |il )?{AMOUNT}",
        r"(?:spedizione|consegna) gratuita|metà prezzo",
    ),
    benefits=(r"scont(?:o|i|at[oaie])|saldi|promozion[ei]|offert[ae]|omaggio|in regalo|prezzo speciale|punti doppi",),
    pitches=(
        r"(?:acquista|ordina|compra) (?:ora|subito|adesso)|approfitta(?:ne)?|non perder(?:e|ti)|tempo limitato",
        r"sul (?:tuo |suo )?prossimo (?:ordine|acquisto)|nuov[ai] (?:collezione|arrivi|linea)|le (?:nostre )?novità",
        r"(?:scopri|prova) (?:anche|(?:il|la|i|le) (?:nostr|nuov)\w)|potrebbe(?:ro)? (?:anche )?piacerti|carrello",
        r"fino a esaurimento|di nuovo disponibil[ei]|(?:invita|porta) un amico|e vinci|ci manchi|buon compleanno",
        rf"scarica (?:la nostra |l')app|seguici|passa a premium|a soli {AMOUNT}",
        r"dai un'occhiata all?[aeio]|passa al (?:piano|pacchetto)|e risparmia|completa il (?:tuo )?look",
        rf"solo (?:per )?(?:oggi|questa settimana)|a partire da {AMOUNT}|con {AMOUNT} in più|concediti|regalati",
        r"per (?:la|il) prossim[ao] (?:spesa|acquisto|ordine|visita)|(?:proteggi|assicura|aggiungi|attiva) anche",
        r"conosci già|lo sapevi che|sces[oa] di prezzo|ora costa meno|si abbina(?:no)?|ultima occasione",
        r"(?:guarda|sfoglia|vieni a vedere) (?:il|la|i|le) nostr\w|è da (?:tanto|un po') che",
    ),
    records=(
        r"applicat[oa]|accreditat[oa]|utilizzat[oa]|totale|fattura|non riceverai",
        r"si rinnova|rinnovat[oa]",
        r"importo|da pagare|(?:è|sono) stat[oaie] \w+|del [ts]uo ordine|scadut[oa]|non è valido",
    ),
    urgings=(r"ottieni|ricevi",),
    asks_for_a_reply=(r"rispondi|scrivici|facci sapere",),
)
