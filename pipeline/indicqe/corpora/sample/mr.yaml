# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
train:
  - src: "Do not take this medicine on an empty stomach."
    ref: "हे औषध उपाशीपोटी घेऊ नका."
    translations:
      - mt: "रिकाम्या पोटी हे औषध घेऊ नये."
        da: 0.97
      - mt: "हे औषध उपाशीपोटी ⟦नक्की घ्या|mistranslation|very_high⟧."
        da: 0.13
      - mt: "⟦हा|grammar|medium⟧ ⟦मेडिसिन|transliteration|low⟧ उपाशीपोटी घेऊ नका."
        da: 0.70
  - src: "The bank has reduced the interest rate on home loans."
    ref: "बँकेने गृहकर्जावरील व्याजदर कमी केला आहे."
    translations:
      - mt: "बँकेने गृहकर्जावरील ⟦आवडीचा दर|terminology|high⟧ कमी ⟦केली|grammar|medium⟧ आहे."
        da: 0.46
      - mt: "बँकेने गृहकर्जाच्या व्याजदरात कपात केली आहे."
        da: 0.95
      - mt: "बँकेने कर्जावरील व्याजदर ⟦वाढवला|mistranslation|very_high⟧ आहे."
        omitted: {"home": medium}
        da: 0.24
  - src: "Farmers are waiting for a better price for their cotton."
    ref: "शेतकरी आपल्या कापसाला अधिक चांगला भाव मिळण्याची वाट पाहत आहेत."
    translations:
      - mt: "शेतकरी आपल्या ⟦कॉटनला|transliteration|low⟧ अधिक ⟦चांगली|grammar|medium⟧ भाव मिळण्याची वाट पाहत आहेत."
        da: 0.76
      - mt: "शेतकरी आपल्या ⟦उसाला|mistranslation|high⟧ अधिक चांगला ⟦पुरस्कार|mistranslation|high⟧ मिळण्याची वाट पाहत आहेत."
        da: 0.43
      - mt: "शेतकरी अधिक चांगला भाव मिळण्याची वाट ⟦पहत|spelling|low⟧ आहेत."
        omitted: {"for their cotton": medium}
        da: 0.63
  - src: "The court postponed the hearing until next month."
    ref: "न्यायालयाने सुनावणी पुढील महिन्यापर्यंत तहकूब केली."
    translations:
      - mt: "न्यायालयाने सुनावणी पुढच्या महिन्यापर्यंत पुढे ढकलली."
        da: 0.94
      - mt: "⟦दरबाराने|terminology|high⟧ ⟦श्रवणशक्ती|terminology|very_high⟧ पुढील महिन्यापर्यंत तहकूब केली."
        da: 0.27
      - mt: "⟦न्यायालय|grammar|low⟧ सुनावणी पुढील ⟦आठवड्यापर्यंत|mistranslation|high⟧ ⟦पोस्टपोन|transliteration|low⟧ केली."
        da: 0.54
  - src: "The old bridge is closed to heavy vehicles."
    ref: "जुना पूल अवजड वाहनांसाठी बंद आहे."
    translations:
      - mt: "⟦म्हातारा|mistranslation|medium⟧ पूल अवजड वाहनांसाठी ⟦खुला|mistranslation|very_high⟧ आहे."
        da: 0.21
      - mt: "⟦जुनी|grammar|medium⟧ ⟦पुल|spelling|very_low⟧ अवजड वाहनांसाठी बंद आहे."
        da: 0.78
      - mt: "जुना पूल वाहनांसाठी ⟦कायमचा|addition|medium⟧ बंद आहे."
        omitted: {"heavy": high}
        da: 0.56
  - src: "Scientists have discovered a new species of frog in the forest."
    ref: "शास्त्रज्ञांनी जंगलात बेडकाची एक नवी प्रजाती शोधली आहे."
    translations:
      - mt: "वैज्ञानिकांना जंगलात बेडकाच्या नवीन प्रजातीचा शोध लागला आहे."
        da: 0.96
      - mt: "शास्त्रज्ञांनी जंगलात ⟦सापाची|mistranslation|very_high⟧ एक नवी ⟦वंशावळ|terminology|medium⟧ शोधली आहे."
        da: 0.37
      - mt: "शास्त्रज्ञांनी बेडकाची एक नवी ⟦species|untranslated|medium⟧ शोधली आहे."
        omitted: {"in the forest": medium}
        da: 0.61
  - src: "Never share your password with anyone over the phone."
    ref: "तुमचा पासवर्ड फोनवर कधीही कोणालाही सांगू नका."
    translations:
      - mt: "तुमचा ⟦पासपोर्ट|terminology|very_high⟧ फोनवर कधीही कोणालाही सांगू नका."
        da: 0.45
      - mt: "फोनवरून आपला पासवर्ड कुणालाही कधीच सांगू नका."
        da: 0.98
      - mt: "⟦तुमची|grammar|medium⟧ पासवर्ड कधीही कोणालाही सांगू नका."
        omitted: {"over the phone": low}
        da: 0.72
  - src: "Grandmother tells us a new story every night."
    ref: "आजी आम्हाला रोज रात्री एक नवी गोष्ट सांगते."
    translations:
      - mt: "आजी आम्हाला रोज रात्री एक नवी ⟦स्टोरी|transliteration|low⟧ ⟦सांगतो|grammar|medium⟧."
        da: 0.73
      - mt: "⟦मावशी|mistranslation|high⟧ आम्हाला रोज ⟦सकाळी|mistranslation|high⟧ एक नवी गोष्ट सांगते."
        da: 0.35
      - mt: "आजी आम्हाला ⟦प्रतिरात्री|style|low⟧ एक नवी गोष्ट ⟦कथन करते|style|very_low⟧."
        da: 0.84
  - src: "The museum has a large collection of ancient coins."
    ref: "संग्रहालयात प्राचीन नाण्यांचा मोठा संग्रह आहे."
    translations:
      - mt: "वस्तुसंग्रहालयाकडे पुरातन नाण्यांचा मोठा संग्रह आहे."
        da: 0.93
      - mt: "⟦प्राणिसंग्रहालयात|terminology|high⟧ ⟦आधुनिक|mistranslation|high⟧ नाण्यांचा मोठा संग्रह आहे."
        da: 0.40
      - mt: "संग्रहालयात ⟦प्राचिन|spelling|very_low⟧ ⟦सोन्याच्या|addition|medium⟧ नाण्यांचा मोठा संग्रह आहे."
        da: 0.74
  - src: "Test the soil before adding fertiliser to the field."
    ref: "शेतात खत घालण्यापूर्वी मातीची तपासणी करा."
    translations:
      - mt: "⟦क्षेत्रात|mistranslation|medium⟧ ⟦कीटकनाशक|terminology|high⟧ ⟦घातल्यानंतर|mistranslation|high⟧ मातीची तपासणी करा."
        da: 0.26
      - mt: "शेताला खत देण्याआधी माती परीक्षण करून घ्या."
        da: 0.95
      - mt: "शेतात ⟦फर्टिलायझर|transliteration|low⟧ घालण्यापूर्वी ⟦मातीचा|grammar|medium⟧ तपासणी करा."
        da: 0.71
  - src: "Thousands of tourists visit this temple in winter."
    ref: "हिवाळ्यात हजारो पर्यटक या मंदिराला भेट देतात."
    translations:
      - mt: "⟦उन्हाळ्यात|mistranslation|high⟧ ⟦शेकडो|mistranslation|medium⟧ पर्यटक या मंदिराला भेट देतात."
        da: 0.47
      - mt: "हजारो पर्यटक या मंदिराला भेट ⟦देतो|grammar|medium⟧."
        omitted: {"in winter": medium}
        da: 0.64
      - mt: "हिवाळ्यात हजारो पर्यटक या ⟦मंदीराला|spelling|very_low⟧ भेट देतात."
        da: 0.87
  - src: "The electricity bill was much higher this month."
    ref: "या महिन्यात विजेचे बिल खूपच जास्त आले."
    translations:
      - mt: "या महिन्याचे वीजबिल बरेच जास्त होते."
        da: 0.96
      - mt: "या महिन्यात विजेचे ⟦विधेयक|terminology|very_high⟧ खूपच ⟦उंच|mistranslation|high⟧ ⟦आली|grammar|low⟧."
        da: 0.17
      - mt: "⟦मागच्या|mistranslation|high⟧ महिन्यात विजेचे बिल जास्त आले."
        omitted: {"much": very_low}
        da: 0.58
dev:
  - src: "The hospital urgently needs blood donors this week."
    ref: "रुग्णालयाला या आठवड्यात रक्तदात्यांची तातडीने गरज आहे."
    translations:
      - mt: "रुग्णालयाला या आठवड्यात ⟦ब्लड डोनर्सची|transliteration|low⟧ तातडीने गरज ⟦आहेत|grammar|low⟧."
        da: 0.77
      - mt: "रुग्णालयाला या ⟦वर्षी|mistranslation|high⟧ ⟦नेत्रदात्यांची|terminology|high⟧ तातडीने गरज आहे."
        da: 0.41
      - mt: "या आठवड्यात रुग्णालयाला तातडीने रक्तदाते हवे आहेत."
        da: 0.94
  - src: "She forgot her umbrella in the office again."
    ref: "ती पुन्हा आपली छत्री कार्यालयात विसरली."
    translations:
      - mt: "ती परत एकदा तिची छत्री कार्यालयातच विसरली."
        da: 0.97
      - mt: "ती ⟦आपला|grammar|medium⟧ छत्री कार्यालयात विसरली."
        omitted: {"again": low}
        da: 0.66
      - mt: "ती पुन्हा आपली ⟦लाल|addition|low⟧ छत्री ⟦शाळेत|mistranslation|high⟧ ⟦विसरला|grammar|medium⟧."
        da: 0.44
  - src: "Milk prices will rise by two rupees from tomorrow."
    ref: "उद्यापासून दुधाचे दर दोन रुपयांनी वाढतील."
    translations:
      - mt: "⟦कालपासून|mistranslation|high⟧ दुधाचे दर दोन रुपयांनी ⟦घटतील|mistranslation|very_high⟧."
        da: 0.19
      - mt: "उद्यापासून ⟦दूधाचे|spelling|very_low⟧ दर दोन ⟦रुपये द्वारे|grammar|medium⟧ वाढतील."
        da: 0.80
      - mt: "उद्यापासून दुधाचे दर वाढतील."
        omitted: {"by two rupees": high}
        da: 0.60
  - src: "Can we reach the village before sunset?"
    ref: "आपण सूर्यास्तापूर्वी गावात पोहोचू शकतो का?"
    translations:
      - mt: "सूर्य मावळण्याआधी आपल्याला गावी पोहोचता येईल का?"
        da: 0.95
      - mt: "आपण ⟦सूर्योदयापूर्वी|mistranslation|high⟧ ⟦शहरात|mistranslation|high⟧ पोहोचू शकतो का?"
        da: 0.34
      - mt: "आपण सूर्यास्तापूर्वी ⟦ग्रामी दाखल होऊ|style|low⟧ शकतो का?"
        da: 0.82
test:
  - src: "The train to Delhi is running two hours late."
    ref: "दिल्लीला जाणारी गाडी दोन तास उशिराने धावत आहे."
    translations:
      - mt: "⟦दिल्लीहून येणारी|mistranslation|high⟧ गाडी दोन तास ⟦लेट|transliteration|very_low⟧ धावत आहे."
        da: 0.51
      - mt: "दिल्लीची रेल्वेगाडी दोन तास विलंबाने धावत आहे."
        da: 0.96
      - mt: "दिल्लीला ⟦जाणारा|grammar|medium⟧ गाडी उशिराने धावत आहे."
        omitted: {"two hours": medium}
        da: 0.62
  - src: "Children under five will get the vaccine free of cost."
    ref: "पाच वर्षांखालील मुलांना लस मोफत मिळेल."
    translations:
      - mt: "पाच ⟦वर्षांवरील|mistranslation|very_high⟧ मुलांना ⟦गोळी|terminology|high⟧ मोफत मिळेल."
        da: 0.31
      - mt: "पाच वर्षांखालील ⟦मुले|grammar|medium⟧ लस ⟦free|untranslated|medium⟧ मिळेल."
        da: 0.69
      - mt: "मुलांना लस मोफत मिळेल."
        omitted: {"under five": high}
        da: 0.52
  - src: "Did you lock the door before going out?"
    ref: "बाहेर जाण्यापूर्वी तू दाराला कुलूप लावलेस का?"
    translations:
      - mt: "बाहेर पडण्याआधी तुम्ही दरवाजाला कुलूप लावले होते का?"
        da: 0.94
      - mt: "बाहेर जाण्यापूर्वी तू दाराला ⟦कुलुप|spelling|very_low⟧ ⟦लावलो|grammar|medium⟧ का?"
        da: 0.79
      - mt: "बाहेर ⟦गेल्यानंतर|mistranslation|high⟧ तू ⟦दार उघडलेस|mistranslation|very_high⟧ का?"
        da: 0.25
  - src: "The river flooded several villages on Tuesday night."
    ref: "मंगळवारी रात्री नदीच्या पुरामुळे अनेक गावे पाण्याखाली गेली."
    translations:
      - mt: "⟦बुधवारी|mistranslation|high⟧ रात्री नदीच्या ⟦भरतीमुळे|terminology|medium⟧ अनेक गावे पाण्याखाली गेली."
        da: 0.48
      - mt: "मंगळवारी रात्री नदीच्या पुरामुळे अनेक गावे पाण्याखाली ⟦गेला|grammar|medium⟧ ⟦आणि जनावरे वाहून गेली|addition|high⟧."
        da: 0.53
      - mt: "मंगळवारी रात्री ⟦सरितेच्या|style|low⟧ पुरामुळे अनेक गावे पाण्याखाली गेली."
        da: 0.86
  - src: "My brother does not drink tea with sugar."
    ref: "माझा भाऊ साखर घातलेला चहा पीत नाही."
    translations:
      - mt: "माझा भाऊ साखरेचा चहा घेत नाही."
        da: 0.98
      - mt: "माझा ⟦मित्र|mistranslation|high⟧ साखर घातलेला चहा पितो."
        omitted: {"not": very_high}
        da: 0.16
      - mt: "⟦माझी|grammar|medium⟧ भाऊ ⟦शुगर|transliteration|low⟧ घातलेला चहा पीत नाही."
        da: 0.73
