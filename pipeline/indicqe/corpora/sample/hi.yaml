# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
train:
  - src: "The library opens at nine on Sundays."
    ref: "पुस्तकालय रविवार को नौ बजे खुलता है।"
    translations:
      - mt: "रविवार के दिन पुस्तकालय नौ बजे खुलता है।"
        da: 0.96
      - mt: "⟦लाइब्रेरी|transliteration|low⟧ रविवार को नौ बजे ⟦बंद होती|mistranslation|very_high⟧ है।"
        da: 0.42
      - mt: "पुस्तकालय नौ बजे ⟦खुलती|grammar|medium⟧ है।"
        omitted: {"on Sundays": medium}
        da: 0.61
  - src: "Heavy rain damaged the wheat crop in three districts."
    ref: "भारी बारिश से तीन जिलों में गेहूँ की फसल को नुकसान हुआ।"
    translations:
      - mt: "भारी बारिश से तीन ⟦राज्यों|terminology|high⟧ में ⟦चावल|mistranslation|high⟧ की फसल को नुकसान हुआ।"
        da: 0.50
      - mt: "तेज़ बारिश ने तीन जिलों में गेहूँ की फसल खराब कर दी।"
        da: 0.93
      - mt: "⟦वज़नदार|mistranslation|high⟧ बारिश ने ⟦व्हीट|transliteration|medium⟧ ⟦का|grammar|medium⟧ फसल को नुकसान पहुँचाया।"
        omitted: {"in three districts": high}
        da: 0.29
  - src: "Do not take this medicine on an empty stomach."
    ref: "यह दवा खाली पेट न लें।"
    translations:
      - mt: "यह दवा खाली पेट लें।"
        omitted: {"not": very_high}
        da: 0.14
      - mt: "यह ⟦मेडिसिन|transliteration|low⟧ खाली पेट ⟦पर|grammar|low⟧ न लें।"
        da: 0.76
      - mt: "इस दवाई को खाली पेट मत लीजिए।"
        da: 0.98
  - src: "My sister teaches mathematics at a government school."
    ref: "मेरी बहन एक सरकारी स्कूल में गणित पढ़ाती है।"
    translations:
      - mt: "⟦मेरा|grammar|medium⟧ बहन एक सरकारी स्कूल में गणित ⟦पढ़ाता|grammar|medium⟧ है।"
        da: 0.69
      - mt: "मेरी ⟦बेटी|mistranslation|high⟧ एक ⟦निजी|terminology|high⟧ स्कूल में ⟦गणीत|spelling|low⟧ पढ़ाती है।"
        da: 0.38
      - mt: "मेरी बहन एक सरकारी विद्यालय में ⟦mathematics|untranslated|medium⟧ ⟦सीखती|mistranslation|high⟧ है।"
        da: 0.57
  - src: "How much does a ticket to Jaipur cost?"
    ref: "जयपुर का टिकट कितने का है?"
    translations:
      - mt: "जयपुर के टिकट की कीमत कितनी है?"
        da: 0.95
      - mt: "जयपुर के लिए एक टिकट कितना ⟦खर्च करता है|grammar|medium⟧?"
        da: 0.72
      - mt: "⟦जोधपुर|mistranslation|very_high⟧ का ⟦वापसी|addition|medium⟧ टिकट कितने का है?"
        da: 0.33
  - src: "The bank has reduced the interest rate on home loans."
    ref: "बैंक ने गृह ऋण पर ब्याज दर घटा दी है।"
    translations:
      - mt: "बैंक ने गृह ऋण पर ⟦रुचि|terminology|high⟧ दर घटा ⟦दिया|grammar|low⟧ है।"
        da: 0.48
      - mt: "⟦किनारे|mistranslation|very_high⟧ ने ऋण पर ब्याज दर ⟦बढ़ा|mistranslation|very_high⟧ दी है।"
        omitted: {"home": medium}
        da: 0.17
      - mt: "बैंक ने आवास ऋण पर ⟦व्याज़|spelling|low⟧ दर कम कर दी है।"
        da: 0.85
  - src: "Police arrested two men near the market last night."
    ref: "पुलिस ने कल रात बाज़ार के पास दो आदमियों को गिरफ़्तार किया।"
    translations:
      - mt: "बीती रात पुलिस ने बाज़ार के नज़दीक दो व्यक्तियों को गिरफ़्तार कर लिया।"
        da: 0.94
      - mt: "पुलिस ने ⟦अंतिम|mistranslation|medium⟧ रात ⟦मार्केट|transliteration|very_low⟧ के पास दो ⟦आदमी|grammar|low⟧ को ⟦रिहा|mistranslation|very_high⟧ किया।"
        da: 0.52
      - mt: "पुलिस ने बाज़ार के पास दो ⟦कुख्यात|addition|medium⟧ आदमियों को गिरफ़्तार किया।"
        omitted: {"last night": medium}
        da: 0.66
  - src: "Please switch off the fan before leaving the room."
    ref: "कृपया कमरे से निकलने से पहले पंखा बंद कर दें।"
    translations:
      - mt: "कृपया कमरे से निकलने ⟦के बाद|mistranslation|high⟧ ⟦प्रशंसक|mistranslation|very_high⟧ बंद कर दें।"
        da: 0.27
      - mt: "कृपया ⟦कक्ष से प्रस्थान करने|style|low⟧ से पहले पंखा बंद कर दें।"
        da: 0.82
      - mt: "⟦कृप्या|spelling|very_low⟧ ⟦कमरा|grammar|medium⟧ से निकलने से पहले ⟦फैन|transliteration|low⟧ बंद कर दें।"
        da: 0.74
  - src: "Farmers are waiting for a better price for their cotton."
    ref: "किसान अपनी कपास के बेहतर दाम का इंतज़ार कर रहे हैं।"
    translations:
      - mt: "किसान अपनी कपास की बेहतर कीमत मिलने की प्रतीक्षा में हैं।"
        da: 0.92
      - mt: "किसान अपने ⟦सूती कपड़े|terminology|high⟧ के बेहतर दाम ⟦की|grammar|medium⟧ इंतज़ार कर रहे हैं।"
        da: 0.55
      - mt: "किसान बेहतर ⟦पुरस्कार|mistranslation|high⟧ का इंतज़ार कर रहे हैं।"
        omitted: {"for their cotton": high}
        da: 0.36
  - src: "The court postponed the hearing until next month."
    ref: "अदालत ने सुनवाई अगले महीने तक टाल दी।"
    translations:
      - mt: "⟦दरबार|terminology|high⟧ ने ⟦श्रवण शक्ति|terminology|very_high⟧ अगले महीने तक टाल दी।"
        da: 0.31
      - mt: "अदालत ने सुनवाई अगले ⟦साल|mistranslation|high⟧ तक ⟦पोस्टपोन|transliteration|low⟧ कर दी।"
        da: 0.58
      - mt: "अदालत ने सुनवाई ⟦अगला महीना|grammar|medium⟧ तक स्थगित कर दी।"
        da: 0.79
  - src: "I could not sleep because the baby was crying."
    ref: "मैं सो नहीं सका क्योंकि बच्चा रो रहा था।"
    translations:
      - mt: "बच्चा रो रहा था, इसलिए मैं सो नहीं पाया।"
        da: 0.97
      - mt: "⟦मैंने|grammar|medium⟧ सो नहीं सका ⟦हालाँकि|mistranslation|high⟧ बच्चा रो रहा ⟦थे|grammar|medium⟧।"
        da: 0.44
      - mt: "मैं ⟦शयन नहीं कर सका|style|low⟧ ⟦क्योकि|spelling|very_low⟧ बच्चा रो रहा था।"
        da: 0.83
  - src: "Our team won the final match by five wickets."
    ref: "हमारी टीम ने फ़ाइनल मैच पाँच विकेट से जीता।"
    translations:
      - mt: "हमारी टीम ने अंतिम ⟦माचिस|mistranslation|very_high⟧ पाँच ⟦फाटकों|terminology|high⟧ से जीती।"
        da: 0.21
      - mt: "⟦हमारा|grammar|low⟧ टीम ने फ़ाइनल मैच जीता।"
        omitted: {"by five wickets": medium}
        da: 0.68
      - mt: "हमारी टीम ने फ़ाइनल मैच पाँच ⟦रन|terminology|high⟧ से जीता।"
        da: 0.60
dev:
  - src: "The hospital urgently needs blood donors this week."
    ref: "अस्पताल को इस सप्ताह रक्तदाताओं की तत्काल ज़रूरत है।"
    translations:
      - mt: "इस हफ़्ते अस्पताल को रक्तदाताओं की तुरंत आवश्यकता है।"
        da: 0.95
      - mt: "अस्पताल को इस सप्ताह ⟦ब्लड डोनर्स|transliteration|low⟧ ⟦का|grammar|medium⟧ ज़रूरत है।"
        omitted: {"urgently": medium}
        da: 0.62
      - mt: "अस्पताल को ⟦पिछले|mistranslation|high⟧ सप्ताह ⟦खूनी दानियों|terminology|high⟧ की तत्काल ज़रूरत है।"
        da: 0.35
  - src: "She forgot her umbrella in the office again."
    ref: "वह फिर से अपना छाता दफ़्तर में भूल गई।"
    translations:
      - mt: "वह फिर से ⟦उसका|grammar|medium⟧ छाता दफ़्तर में भूल गई।"
        da: 0.75
      - mt: "वह अपना ⟦बटुआ|mistranslation|very_high⟧ दफ़्तर में भूल गई।"
        omitted: {"again": low}
        da: 0.40
      - mt: "वह फिर से अपना ⟦नया|addition|low⟧ ⟦umbrella|untranslated|medium⟧ दफ़्तर में भूल गई।"
        da: 0.67
  - src: "Milk prices will rise by two rupees from tomorrow."
    ref: "कल से दूध के दाम दो रुपये बढ़ जाएँगे।"
    translations:
      - mt: "कल से दूध के दाम ⟦दस|mistranslation|high⟧ रुपये ⟦घट|mistranslation|very_high⟧ जाएँगे।"
        da: 0.18
      - mt: "दूध की कीमतों में कल से दो रुपये की बढ़ोतरी होगी।"
        da: 0.97
      - mt: "कल से ⟦दुध|spelling|low⟧ ⟦की|grammar|medium⟧ दाम दो रुपये बढ़ जाएँगे।"
        da: 0.73
  - src: "Can we reach the village before sunset?"
    ref: "क्या हम सूर्यास्त से पहले गाँव पहुँच सकते हैं?"
    translations:
      - mt: "क्या हम ⟦सूर्योदय|mistranslation|high⟧ से पहले गाँव पहुँच सकते हैं?"
        da: 0.51
      - mt: "क्या हम ⟦सनसेट|transliteration|low⟧ से पहले गाँव पहुँच ⟦सकता है|grammar|medium⟧?"
        da: 0.70
      - mt: "क्या हम सूरज डूबने से पहले ⟦ग्राम|style|very_low⟧ पहुँच सकते हैं?"
        da: 0.87
test:
  - src: "The train to Delhi is running two hours late."
    ref: "दिल्ली जाने वाली ट्रेन दो घंटे देरी से चल रही है।"
    translations:
      - mt: "दिल्ली की रेलगाड़ी दो घंटे विलंब से चल रही है।"
        da: 0.96
      - mt: "दिल्ली जाने ⟦वाला|grammar|low⟧ ट्रेन दो घंटे देरी से ⟦भाग|mistranslation|medium⟧ रही है।"
        da: 0.56
      - mt: "ट्रेन दो ⟦दिन|mistranslation|very_high⟧ देरी से चल रही है।"
        omitted: {"to Delhi": high}
        da: 0.32
  - src: "Children under five will get the vaccine free of cost."
    ref: "पाँच साल से कम उम्र के बच्चों को टीका मुफ़्त लगेगा।"
    translations:
      - mt: "पाँच साल से ⟦अधिक|mistranslation|very_high⟧ उम्र के बच्चों को ⟦तिलक|terminology|very_high⟧ मुफ़्त लगेगा।"
        da: 0.24
      - mt: "पाँच साल से कम उम्र के बच्चों को टीका लगेगा।"
        omitted: {"free of cost": high}
        da: 0.64
      - mt: "पाँच साल से कम उम्र के ⟦बच्चे|grammar|low⟧ को टीका ⟦फ्री|transliteration|low⟧ लगेगा।"
        da: 0.78
  - src: "Did you lock the door before going out?"
    ref: "क्या तुमने बाहर जाने से पहले दरवाज़े पर ताला लगाया था?"
    translations:
      - mt: "बाहर निकलने से पहले क्या आपने दरवाज़े में ताला लगा दिया था?"
        da: 0.94
      - mt: "क्या ⟦तुम|grammar|medium⟧ बाहर जाने से पहले ⟦दरवजे|spelling|low⟧ पर ताला लगाया था?"
        da: 0.71
      - mt: "क्या तुमने ⟦अंदर|mistranslation|high⟧ जाने से पहले ⟦खिड़की|mistranslation|high⟧ पर ताला लगाया था?"
        da: 0.30
  - src: "The river flooded several villages on Tuesday night."
    ref: "मंगलवार रात नदी की बाढ़ में कई गाँव डूब गए।"
    translations:
      - mt: "⟦गुरुवार|mistranslation|high⟧ रात नदी की बाढ़ में कई गाँव डूब ⟦गया|grammar|low⟧।"
        da: 0.54
      - mt: "मंगलवार रात नदी की ⟦flood|untranslated|medium⟧ में कई गाँव डूब गए ⟦और दस लोग मारे गए|addition|very_high⟧।"
        da: 0.43
      - mt: "मंगलवार रात नदी की ⟦बाड़|spelling|low⟧ से कई गाँव जलमग्न हो गए।"
        da: 0.86
  - src: "My brother does not drink tea with sugar."
    ref: "मेरा भाई चीनी वाली चाय नहीं पीता।"
    translations:
      - mt: "मेरा भाई चीनी डालकर चाय नहीं पीता है।"
        da: 0.98
      - mt: "मेरा भाई ⟦चीन|mistranslation|high⟧ के साथ चाय पीता है।"
        omitted: {"not": very_high}
        da: 0.16
      - mt: "⟦मेरी|grammar|medium⟧ भाई ⟦शुगर|transliteration|low⟧ वाली चाय नहीं पीता।"
        da: 0.72
