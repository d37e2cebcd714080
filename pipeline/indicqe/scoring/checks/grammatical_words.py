"""Grammatical words that tell apart related languages of one script."""

from functools import cache

from indicqe.text import normalise

# Model-written, from each language's most frequent words. A word that is right in several of these
# languages is listed under each of them.
_WORDS = {
    "hi": """है हैं था थे थी नहीं और भी ने से को में के की का कि पर लिए किया किए करने करें करो कीजिए
        इस इसे इसके उस उसे उसने उसके यह वह वे मैं मुझे आप आपका आपकी आपको अपना अपनी अपने उन्होंने
        कहा क्या कुछ गया गई गए हुआ हुई हुए रहा रही रहे दिया लेकिन वाले सकता सकते होगा""",
    "mai": """अछि छथि छैक छै छी छल छलाह छथिन्ह छियै नहि नै करू अहाँ अहाँक लेल जे गेल भेल कयल कयलनि
        कहलनि रहल देल एकटा सँ कें केँ केर कऽ भऽ अपन करैत सकैत होइत जाइत रहैत सभ सभक एहि ओहि सेहो
        किछु कोनो मुदा जखन हुनका हुनकर एकर हमर हमरा बेसी धरि में के की का कि पर""",
    "mr": """आहे आहेत नाही नाहीत नव्हते आणि किंवा करा झाले झाला झाली तुमचा तुमचे तुमची तुम्ही साठी
        येथे मध्ये हे हा असे असा अशा केले केला केली म्हणाले म्हणून त्यांनी त्यांना त्यांच्या त्या
        यांनी यांच्या आपल्या आपण आम्ही मला काही करत करण्यात करण्यासाठी देखील आले असेल की का
        करू जे""",
    "ne": """छ छन् छु छैन थियो थिए भयो भएको गर्नुहोस् गर्न गर्ने गरेको गरिएको गर्दै गर्छ तपाईं लागि
        यो त्यो यस यसको पनि भने भन्ने भन्दा भनेर धेरै आफ्नो एउटा कुनै केही हुन्छ हुने सक्छ उनले
        मैले हामी हामीले सबै नै लाई को के का की कि पर गए गई रहे""",
    "bn": """করুন হয়েছে হয়েছিল হবে হয়ে হতে নেই আপনি আপনার এবং জন্য একটি একজন থেকে সাথে সঙ্গে মধ্যে
        বলেন বলেছেন করতে করেন করেছেন করেছে করছে করছেন করবে ছিল ছিলেন তারা তাদের তিনি আমি আমরা
        আমাদের তবে নিয়ে রয়েছে আরও যখন খুব যায় হচ্ছে দিন এর তা সে এটি এটা একটা আগে মতো কাছে
        বেশি হিসাবে সালে যেখানে হওয়ার করেছিল করেছিলেন""",
    "as": """কৰক হৈছে হৈছিল হৈ হোৱা আপুনি আপোনাৰ আৰু বাবে এটা এজন এখন পৰা সৈতে লগত লগতে মাজত কয় কৰিব
        কৰিছে কৰিছিল কৰিবলৈ আছিল তেওঁ তেওঁলোকে তেওঁলোকৰ মই মোৰ ইয়াৰ বুলি যি থকা সকলো লৈ নাই নহয়
        বহুত আছে আমি যায় দিন খুব""",
}
RELATED_LANGUAGES = {
    lang: [other for other in group if other != lang]
    for group in (("hi", "mai", "mr", "ne"), ("as", "bn"))
    for lang in group
}


def fold_spelling(word: str) -> str:
    """Return `word` with Bengali র for ৰ, since Assamese is often typed with it."""
    return word.replace("ৰ", "র")


@cache
def get_distinctive_words(lang: str, other_lang: str) -> frozenset[str]:
    """Return the grammatical words of `lang` that `other_lang` lacks, after `fold_spelling`."""
    words, other_words = (
        frozenset(fold_spelling(normalise(_WORDS.get(code, ""))).split())
        for code in (lang, other_lang)
    )
    return words - other_words
