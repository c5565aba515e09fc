"""Portuguese."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?(?:de )?desconto|(?:desconto de|economize|poupe) (?:até )?{AMOUNT}",
        r"leve \d,? (?:e )?pague \d|(?:frete|portes|entrega) grátis|metade do preço",
    ),
    benefits=(
        r"descontos?|cupo(?:m|ns)(?! fiscal)|cupão|promoção|promoções|promocional|liquidação(?! d[oa])|brindes?",
        r"sorteio|queima de estoque|(?:preços?|condiç(?:ão|ões)) (?:especia(?:l|is)|exclusiv[oa]s?)|pontos em dobro",
    ),
    pitches=(
        r"(?:compre|comprar|peça) (?:agora|já|hoje)|aproveite(?! (?:a|o|sua|seu) (?:viagem|estadia|dia|pedido))",
        r"garanta (?:já )?(?:o seu|a sua)|use o cupom|imperdíve(?:l|is)",
        r"não perca(?! (?:o prazo|a data|o horário|o vencimento))|ganhe|concorra",
        r"(?:na|para a) (?:sua )?próxima (?:compra|visita)|no (?:seu )?próximo pedido",
        r"nov[ao]s? (?:coleção|linha|produtos|cardápio|sabores)|(?:as|nossas) novidades|lançamentos? d[ae] \w+ção",
        r"(?:conheça|descubra|experimente) (?:também|(?:[ao]s? )?noss[ao]s?|[ao] nov[ao])",
        r"que tal (?:um|uma|levar|experimentar|conhecer|aproveitar)",
        r"(?:também )?(?:pode|vai) (?:gostar|amar|adorar)|(?:seu|no) carrinho|(?:por )?tempo limitado",
        r"enquanto durar\w*|(?:voltou ao|de volta ao) estoque|(?:indique|convide) (?:um |seus |uma )?amig\w+",
        r"sentimos (?:a )?sua falta|feliz aniversário|baixe (?:o )?(?:nosso )?(?:app|aplicativo)|siga(?:-nos| a gente)",
        rf"faça (?:um |o )?upgrade|pré-?aprovad[oa]|por (?:apenas|só) {AMOUNT}",
        r"acab(?:ou|aram) de chegar na loja|assine (?:o|já|agora) (?:plano|clube)",
        r"e (?:pague menos|economize)|um presente",
        r"confira (?:[ao]s? )?noss[ao]s? (?!pol|term|hor)\w+",
        r"troque seus pontos|complete (?:o|seu) look|seja (?:membro|vip)",
        r"coleção de (?:verão|inverno|outono|primavera)|corre (?:lá|que)",
        r"de graça|na compra de|peça (?:já )?(?:o )?seu cartão",
        rf"só (?:hoje|(?:n?esta|n?essa) semana)|a partir de {AMOUNT}|por mais {AMOUNT}|traga um amig\w+",
        r"baix(?:ou|aram) de preço|(?:ficou|está) mais barat[oa]|turbine|o dobro de|combinam? com|sabia que agora",
        r"(?:proteja|contrate|leve|adicione|peça) também|já conhece",
        r"(?:veja|venha ver) (?:[ao]s? )?noss[ao]s? (?:cole|cat|vitrin)\w+",
        r"última chance|faz tempo que (?:você )?não",
    ),
    records=(
        r"creditad[oa]s?|inclus[oa]|inclui|resgatad[oa]s?|nota fiscal|economizou|não (?:vai )?receber\w*",
        r"pedido com|devolução",
        r"valor (?:com desconto|a pagar|final)|(?:foi|foram) \w+d[oa]s?|(?:do seu|neste) pedido|expirou|não é válido",
    ),
    urgings=(r"garanta|receba|resgate",),
    asks_for_a_reply=(r"cont[ae] (?:pra|para)|fale (?:com a gente|conosco)",),
)
