"""The languages in which Meta takes templates."""

import re

LANGUAGE_CODE = re.compile("[a-z]{2,3}(_[A-Z]{2,3})?")
_WORDS = """af Afrikaans, sq Albanian, ar Arabic, az Azerbaijani, bn Bengali, bg Bulgarian, ca Catalan,
zh_CN Chinese (China), zh_HK Chinese (Hong Kong), zh_TW Chinese (Taiwan), hr Croatian, cs Czech, da Danish, nl Dutch,
en English, en_GB English (UK), en_US English (US), et Estonian, fil Filipino, fi Finnish, fr French, ka Georgian,
de German, el Greek, gu Gujarati, ha Hausa, he Hebrew, hi Hindi, hu Hungarian, id Indonesian, ga Irish, it Italian,
ja Japanese, kn Kannada, kk Kazakh, rw_RW Kinyarwanda, ko Korean, ky_KG Kyrgyz, lo Lao, lv Latvian, lt Lithuanian,
mk Macedonian, ms Malay, ml Malayalam, mr Marathi, nb Norwegian, fa Persian, pl Polish, pt_BR Portuguese (Brazil),
pt_PT Portuguese (Portugal), pa Punjabi, ro Romanian, ru Russian, sr Serbian, sk Slovak, sl Slovenian, es Spanish,
es_AR Spanish (Argentina), es_MX Spanish (Mexico), es_ES Spanish (Spain), sw Swahili, sv Swedish, ta Tamil, te Telugu,
th Thai, tr Turkish, uk Ukrainian, ur Urdu, uz Uzbek, vi Vietnamese, zu Zulu"""

LANGUAGES = {code: name for code, _, name in (entry.strip().partition(" ") for entry in _WORDS.split(","))}


def language_name(code: str) -> str:
    """Meta adds regional codes from time to time, such as fr_CA."""
    language, _, region = code.partition("_")
    return LANGUAGES.get(code) or (f"{LANGUAGES[language]} ({region})" if language in LANGUAGES else code)
