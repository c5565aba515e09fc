"""Hindi, in its own script and in Latin letters."""

from campaigns.content_check.phrases.phrasebook import AMOUNT, FEW, Phrasebook

PHRASES = Phrasebook(
    offers=(
        rf"{AMOUNT} ?(?:तक )?(?:की |का )?(?:छूट|बचत|डिस्काउंट|कैशबैक)",
        rf"{AMOUNT} ?(?:tak )?(?:ki |ka )?(?:ch+(?:oo|u)t|bachat)|{AMOUNT} (?:tak )?(?:ka |ki )?(?:discount|off)",
        r"(?:मुफ़?्त|फ़?्री) (?:डिलीवरी|शिपिंग|उपहार|गिफ़?्ट)|एक (?:के साथ|पर) एक|ek (?:ke saath|pe|par) ek",
    ),
    benefits=(
        r"छूट(?! (?:गय|गई|गए|जा|चुक|न ))|ऑफ़?र(?:्स)?(?! लेटर)|डिस्काउंट",
        r"कूपन|कैशबैक|वाउचर|सेल|धमाका|(?<!टोल\s)मुफ़?्त|इनाम|लकी ड्रॉ",
        r"(?:खास|ख़ास|विशेष|सबसे कम|आधे|आधी) (?:दाम|कीमत)\S*",
        r"dhamaka|(?:khaa?s|naya|naye|zabardast|shandaa?r) offers?|(?:bhaa?ri|khaa?s) ch+(?:oo|u)t|muft|inaam",
        r"sale (?:shuru|chal|live|lagi)|offer (?:sirf|ka|aaj)|bilkul free|free (?:paa?y?e\w*|pao|milega)",
    ),
    pitches=(
        r"(?:अभी|आज ही) (?:ख़?रीद\S+|(?:ऑर्डर|ख़?रीदारी|शॉपिंग|अपग्रेड|आवेदन) कर\S+)|अपग्रेड करें",
        rf"(?:नया|नई|नए|नयी) {FEW}(?:कलेक्शन|रेंज|संग्रह)|अगली (?:ख़?रीद|ख़?रीदारी|बुकिंग) पर|अगले ऑर्डर पर",
        r"कार्ट में|सीमित (?:समय|स्टॉक)|जल्दी करें|मौका (?:न|ना|मत)",
        r"जीत(?:ें|िए|ने का)|(?:वापस|फिर से) स्टॉक में|स्टॉक में वापस",
        rf"दोस्त(?:ों)? को {FEW}(?:रेफ़?र|आमंत्रित|बता\S+|जोड़\S+)|ऐप डाउनलोड|भी (?:पसंद आ\S+|आज़?मा\S+)|शुभकामनाएं",
        r"(?:abhi|aaj hi) (?:khar(?:ee|i)d|(?:order|shop|shopping|upgrade|apply) kar)(?:e|ein|en|o|iye)",
        rf"(?:naya|nayi|naye) {FEW}(?:collection|range)|ag(?:le|li) (?:order|shopping|khar(?:ee|i)d\w*) (?:par|pe)",
        r"cart (?:mein|me)|jaldi (?:karein|karo|kijiye)|mauka (?:na|mat)|jeet(?:o|ein|iye|ne ka)|app download kar\w+",
        rf"dost(?:on|o)? ko {FEW}(?:refer|invite)|bhi (?:try kar|pasand aa)\w+|stock (?:mein|me) wapas",
        r"भी (?:देखें|देखिए|ख़?रीदें|लें)|(?:पैसे|और) बचाएं",
        rf"अगल[ेी] \S+ पर {FEW}(?:पाएं|पाइए)|(?:सदस्य|मेंबर) बन(?:ें|िए)",
        r"aadhe daam|member ban(?:iye|o|ein)|fa+yd[ae] utha\w+|paise bacha\w+|bhi dekh(?:o|ein|iye)",
        rf"(?:सिर्फ़?|केवल|मात्र) {AMOUNT}|नया स्टॉक|ज़?रूर (?:आइए|आएं|पधारें)",
        r"(?:लोन|कार्ड) पाएं|आज ही (?:लें|लीजिए|जुड़ें|पाएं)",
        rf"aaj hi (?:lijiye|lo|lein|judiye)|sirf {AMOUNT}",
        r"wapas aa(?:iye|o)|kuch naya|naya stock|double (?:data|points)",
        r"भी (?:करवाए[ँं]|कराए[ँं]|जोड़ें|लीजिए|मंगाए[ँं])|कम (?:दाम|कीमत) (?:में|पर)|सस्त[ाीे] हो|आख़?िरी मौका",
        rf"हमार[ाीे] {FEW}(?:कलेक्शन|डिज़?ाइन|रेंज) देख\S+|क्या आपने {FEW}आज़?माया",
        r"\w+ offer(?=:)|har (?:khar(?:ee|i)d\w*|order) (?:par|pe)",
        r"(?:abhi|bhi) (?:add kar|le l|mang[aw])\w+|sast[aie] ho",
        rf"hamar[aie] {FEW}(?:designs?|collection|range) dekh\w+|kam daam|aa?khri mauka",
    ),
    records=(
        r"लागू (?:किया|की|हो|नहीं)|जमा (?:हो|कर|किया)|कुल|शामिल|नहीं (?:भेज|मिल)\S+",
        r"(?:apply|credit|jama|laa?gu|use) (?:ho|kiya|kar diya|nahi)|nahi (?:bhej|mil)\w+",
        r"लगा? (?:दिया|गया)|aa gaya",
        r"के बाद|ke baad",
        r"मान्य नहीं|इस ऑर्डर|लिया गया|बकाया|समाप्त हो",
        r"laga tha|baaki|is order|dena hai|valid nahi|expire ho",
    ),
    urgings=(r"पाएं|पाइए|पायें|उठाएं|paa?y?ei?n|paiye|pao",),
    asks_for_a_reply=(r"जवाब|बताएं|बताइए|jawab|batao|bata(?:ye|iye|yein|en)",),
)
