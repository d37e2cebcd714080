# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
train:
  - src: "My sister teaches mathematics at a government school."
    ref: "എന്റെ സഹോദരി ഒരു സർക്കാർ സ്കൂളിൽ ഗണിതം പഠിപ്പിക്കുന്നു."
    translations:
      - mt: "എന്റെ സഹോദരി ഒരു സർക്കാർ വിദ്യാലയത്തിൽ കണക്ക് പഠിപ്പിക്കുന്നു."
        da: 0.96
      - mt: "എന്റെ സഹോദരി ഒരു ⟦സ്വകാര്യ|terminology|high⟧ സ്കൂളിൽ ഗണിതം ⟦പഠിക്കുന്നു|mistranslation|very_high⟧."
        da: 0.33
      - mt: "⟦ഞാൻ|grammar|medium⟧ സഹോദരി ഒരു സർക്കാർ സ്കൂളിൽ ⟦മാത്തമാറ്റിക്സ്|transliteration|low⟧ പഠിപ്പിക്കുന്നു."
        da: 0.72
  - src: "Police arrested two men near the market last night."
    ref: "ഇന്നലെ രാത്രി ചന്തയ്ക്ക് സമീപം പോലീസ് രണ്ട് പേരെ അറസ്റ്റ് ചെയ്തു."
    translations:
      - mt: "⟦അവസാന|mistranslation|medium⟧ രാത്രി ⟦വിപണിക്ക്|terminology|medium⟧ സമീപം പോലീസ് ⟦മൂന്ന്|mistranslation|high⟧ പേരെ അറസ്റ്റ് ചെയ്തു."
        da: 0.42
      - mt: "കഴിഞ്ഞ രാത്രി ചന്തയുടെ അടുത്തുവെച്ച് രണ്ട് പുരുഷന്മാരെ പോലീസ് അറസ്റ്റ് ചെയ്തു."
        da: 0.94
      - mt: "ചന്തയ്ക്ക് സമീപം പോലീസ് രണ്ട് പേരെ അറസ്റ്റ് ⟦ചെയ്യും|grammar|high⟧."
        omitted: {"last night": medium}
        da: 0.57
  - src: "I could not sleep because the baby was crying."
    ref: "കുഞ്ഞ് കരയുകയായിരുന്നതിനാൽ എനിക്ക് ഉറങ്ങാൻ കഴിഞ്ഞില്ല."
    translations:
      - mt: "കുഞ്ഞ് ⟦ചിരിക്കുകയായിരുന്നതിനാൽ|mistranslation|high⟧ എനിക്ക് ഉറങ്ങാൻ ⟦കഴിഞ്ഞു|mistranslation|very_high⟧."
        da: 0.18
      - mt: "⟦ബേബി|transliteration|low⟧ കരയുകയായിരുന്നതിനാൽ ⟦ഞാൻ|grammar|medium⟧ ഉറങ്ങാൻ കഴിഞ്ഞില്ല."
        da: 0.75
      - mt: "⟦ശിശു രോദിക്കുകയായിരുന്നതിനാൽ|style|low⟧ എനിക്ക് ഉറങ്ങാൻ കഴിഞ്ഞില്ല."
        da: 0.83
  - src: "Has your father's fever come down since yesterday?"
    ref: "ഇന്നലെ മുതൽ നിങ്ങളുടെ അച്ഛന്റെ പനി കുറഞ്ഞിട്ടുണ്ടോ?"
    translations:
      - mt: "നിങ്ങളുടെ അച്ഛന് ഇന്നലത്തേതിനേക്കാൾ പനി കുറവുണ്ടോ?"
        da: 0.93
      - mt: "ഇന്നലെ മുതൽ നിങ്ങളുടെ അച്ഛന്റെ ⟦ചുമ|terminology|high⟧ ⟦ഇറങ്ങി വന്നോ|mistranslation|medium⟧?"
        da: 0.48
      - mt: "നിങ്ങളുടെ ⟦അച്ചന്റെ|spelling|medium⟧ പനി കുറഞ്ഞിട്ടുണ്ടോ?"
        omitted: {"since yesterday": low}
        da: 0.70
  - src: "Scientists have discovered a new species of frog in the forest."
    ref: "ശാസ്ത്രജ്ഞർ കാട്ടിൽ ഒരു പുതിയ ഇനം തവളയെ കണ്ടെത്തി."
    translations:
      - mt: "ശാസ്ത്രജ്ഞർ ഒരു പുതിയ ഇനം ⟦പാമ്പിനെ|mistranslation|very_high⟧ കണ്ടെത്തി."
        omitted: {"in the forest": medium}
        da: 0.38
      - mt: "വനത്തിൽ പുതിയൊരു ഇനം തവളയെ ശാസ്ത്രജ്ഞർ കണ്ടെത്തിയിരിക്കുന്നു."
        da: 0.97
      - mt: "ശാസ്ത്രജ്ഞർ ⟦കാട്|grammar|medium⟧ ഒരു പുതിയ ഇനം ⟦വിഷമുള്ള|addition|medium⟧ തവളയെ കണ്ടെത്തി."
        da: 0.66
  - src: "Fishermen were warned not to go to sea today."
    ref: "ഇന്ന് കടലിൽ പോകരുതെന്ന് മത്സ്യത്തൊഴിലാളികൾക്ക് മുന്നറിയിപ്പ് നൽകി."
    translations:
      - mt: "⟦നാളെ|mistranslation|high⟧ കടലിൽ ⟦പോകണമെന്ന്|mistranslation|very_high⟧ മത്സ്യത്തൊഴിലാളികൾക്ക് മുന്നറിയിപ്പ് നൽകി."
        da: 0.14
      - mt: "ഇന്ന് കടലിൽ പോകരുതെന്ന് ⟦നാവികർക്ക്|terminology|high⟧ ⟦വാണിംഗ്|transliteration|low⟧ നൽകി."
        da: 0.59
      - mt: "കടലിൽ പോകരുതെന്ന് ⟦മത്സ്യത്തൊഴിലാളികളെ|grammar|medium⟧ മുന്നറിയിപ്പ് നൽകി."
        omitted: {"today": medium}
        da: 0.65
  - src: "Never share your password with anyone over the phone."
    ref: "ഫോണിലൂടെ നിങ്ങളുടെ പാസ്വേഡ് ഒരിക്കലും ആരുമായും പങ്കിടരുത്."
    translations:
      - mt: "നിങ്ങളുടെ പാസ്വേഡ് ഫോൺ വഴി ആർക്കും ഒരിക്കലും പറഞ്ഞുകൊടുക്കരുത്."
        da: 0.95
      - mt: "⟦ഫോണിന് മുകളിൽ|mistranslation|high⟧ നിങ്ങളുടെ ⟦പാസ്പോർട്ട്|terminology|very_high⟧ ഒരിക്കലും ആരുമായും പങ്കിടരുത്."
        da: 0.36
      - mt: "ഫോണിലൂടെ ⟦നിങ്ങൾ|grammar|low⟧ പാസ്വേഡ് ഒരിക്കലും ആരുമായും ⟦share|untranslated|low⟧ ചെയ്യരുത്."
        da: 0.74
  - src: "We missed the last bus and walked home."
    ref: "അവസാന ബസ് കിട്ടാതെ ഞങ്ങൾ വീട്ടിലേക്ക് നടന്നു."
    translations:
      - mt: "അവസാന ബസ് ⟦ഓർത്ത്|mistranslation|very_high⟧ ഞങ്ങൾ വീട്ടിലേക്ക് ⟦ഓടി|mistranslation|medium⟧."
        da: 0.26
      - mt: "⟦ലാസ്റ്റ്|transliteration|very_low⟧ ബസ് കിട്ടാതെ ഞങ്ങൾ ⟦വീട്|grammar|medium⟧ നടന്നു."
        da: 0.77
      - mt: "ഞങ്ങൾക്ക് അവസാനത്തെ ബസ് കിട്ടിയില്ല, വീട്ടിലേക്ക് നടന്നുപോയി."
        da: 0.96
  - src: "Regular exercise lowers the risk of heart disease."
    ref: "പതിവായുള്ള വ്യായാമം ഹൃദ്രോഗ സാധ്യത കുറയ്ക്കുന്നു."
    translations:
      - mt: "പതിവായുള്ള ⟦അഭ്യാസം|terminology|medium⟧ ഹൃദ്രോഗ സാധ്യത ⟦കൂട്ടുന്നു|mistranslation|very_high⟧."
        da: 0.22
      - mt: "പതിവായുള്ള ⟦വ്യയാമം|spelling|low⟧ ഹൃദ്രോഗ സാധ്യത കുറയ്ക്കുന്നു."
        da: 0.86
      - mt: "വ്യായാമം ⟦വൃക്കരോഗ|terminology|high⟧ സാധ്യത കുറയ്ക്കുന്നു."
        omitted: {"Regular": low}
        da: 0.50
  - src: "The museum has a large collection of ancient coins."
    ref: "മ്യൂസിയത്തിൽ പുരാതന നാണയങ്ങളുടെ ഒരു വലിയ ശേഖരമുണ്ട്."
    translations:
      - mt: "പ്രാചീന നാണയങ്ങളുടെ വലിയൊരു ശേഖരം മ്യൂസിയത്തിലുണ്ട്."
        da: 0.98
      - mt: "മ്യൂസിയത്തിൽ പുരാതന ⟦നാണയങ്ങൾ|grammar|medium⟧ ഒരു വലിയ ⟦ശേകരമുണ്ട്|spelling|low⟧."
        da: 0.71
      - mt: "⟦മൃഗശാലയിൽ|mistranslation|high⟧ പുരാതന നാണയങ്ങളുടെ ഒരു ⟦ചെറിയ|mistranslation|high⟧ ശേഖരമുണ്ട്."
        da: 0.39
  - src: "Thousands of tourists visit this temple in winter."
    ref: "ശൈത്യകാലത്ത് ആയിരക്കണക്കിന് വിനോദസഞ്ചാരികൾ ഈ ക്ഷേത്രം സന്ദർശിക്കുന്നു."
    translations:
      - mt: "⟦വേനൽക്കാലത്ത്|mistranslation|high⟧ ആയിരക്കണക്കിന് ⟦ടൂറിസ്റ്റുകൾ|transliteration|very_low⟧ ഈ ക്ഷേത്രം സന്ദർശിക്കുന്നു."
        da: 0.52
      - mt: "ആയിരക്കണക്കിന് ⟦വിദേശ|addition|medium⟧ വിനോദസഞ്ചാരികൾ ഈ ക്ഷേത്രം സന്ദർശിക്കുന്നു."
        omitted: {"in winter": medium}
        da: 0.62
      - mt: "ശൈത്യകാലത്ത് ആയിരക്കണക്കിന് വിനോദസഞ്ചാരികൾ ഈ ⟦ക്ഷേത്രത്തിന്റെ|grammar|medium⟧ സന്ദർശിക്കുന്നു."
        da: 0.78
  - src: "The electricity bill was much higher this month."
    ref: "ഈ മാസം വൈദ്യുതി ബിൽ വളരെ കൂടുതലായിരുന്നു."
    translations:
      - mt: "ഈ മാസത്തെ വൈദ്യുതി ബിൽ ഏറെ കൂടുതലായിരുന്നു."
        da: 0.95
      - mt: "ഈ ⟦വർഷം|mistranslation|high⟧ വൈദ്യുതി ബിൽ വളരെ ⟦ഉയരത്തിലായിരുന്നു|mistranslation|high⟧."
        da: 0.30
      - mt: "ഈ മാസം ⟦വൈദ്യുദി|spelling|low⟧ ബിൽ വളരെ ⟦കൂടുതലായിരിക്കും|grammar|medium⟧."
        da: 0.68
dev:
  - src: "The hospital urgently needs blood donors this week."
    ref: "ഈ ആഴ്ച ആശുപത്രിക്ക് അടിയന്തരമായി രക്തദാതാക്കളെ ആവശ്യമുണ്ട്."
    translations:
      - mt: "ആശുപത്രിയിൽ ഈ ആഴ്ച രക്തദാതാക്കളെ അത്യാവശ്യമായി വേണം."
        da: 0.94
      - mt: "ഈ ആഴ്ച ⟦ആശുപത്രി|grammar|medium⟧ രക്തദാതാക്കളെ ആവശ്യമുണ്ട്."
        omitted: {"urgently": medium}
        da: 0.64
      - mt: "⟦കഴിഞ്ഞ|mistranslation|high⟧ ആഴ്ച ആശുപത്രിക്ക് അടിയന്തരമായി ⟦അവയവദാതാക്കളെ|terminology|high⟧ ആവശ്യമുണ്ട്."
        da: 0.40
  - src: "She forgot her umbrella in the office again."
    ref: "അവൾ വീണ്ടും തന്റെ കുട ഓഫീസിൽ മറന്നുവെച്ചു."
    translations:
      - mt: "⟦അവൻ|grammar|medium⟧ വീണ്ടും തന്റെ ⟦കുട്ടിയെ|mistranslation|very_high⟧ ഓഫീസിൽ മറന്നുവെച്ചു."
        da: 0.37
      - mt: "അവൾ വീണ്ടും തന്റെ കുട ഓഫീസിൽ ⟦വിസ്മരിച്ചു|style|low⟧."
        da: 0.82
      - mt: "അവൾ തന്റെ ⟦അംബ്രല്ല|transliteration|medium⟧ ഓഫീസിൽ മറന്നുവെച്ചു."
        omitted: {"again": low}
        da: 0.69
  - src: "Milk prices will rise by two rupees from tomorrow."
    ref: "നാളെ മുതൽ പാലിന്റെ വില രണ്ട് രൂപ കൂടും."
    translations:
      - mt: "നാളെ മുതൽ പാലിന്റെ വില ⟦ഇരുപത്|mistranslation|high⟧ രൂപ ⟦കുറയും|mistranslation|very_high⟧."
        da: 0.20
      - mt: "പാൽവില നാളെ മുതൽ രണ്ട് രൂപ വർധിക്കും."
        da: 0.97
      - mt: "നാളെ മുതൽ പാലിന്റെ വില രണ്ട് ⟦ശതമാനം|terminology|high⟧ ⟦കൂടി|grammar|medium⟧."
        da: 0.56
  - src: "Can we reach the village before sunset?"
    ref: "സൂര്യാസ്തമയത്തിന് മുമ്പ് നമുക്ക് ഗ്രാമത്തിൽ എത്താൻ കഴിയുമോ?"
    translations:
      - mt: "സൂര്യാസ്തമയത്തിന് മുമ്പ് ⟦നമ്മൾ|grammar|medium⟧ ⟦ഗ്രമത്തിൽ|spelling|low⟧ എത്താൻ കഴിയുമോ?"
        da: 0.76
      - mt: "⟦സൂര്യോദയത്തിന്|mistranslation|high⟧ മുമ്പ് നമുക്ക് ഗ്രാമത്തിൽ എത്താൻ കഴിയുമോ?"
        da: 0.49
      - mt: "സൂര്യൻ അസ്തമിക്കും മുമ്പേ നമുക്ക് ഗ്രാമത്തിലെത്താനാകുമോ?"
        da: 0.93
test:
  - src: "The train to Delhi is running two hours late."
    ref: "ഡൽഹിയിലേക്കുള്ള തീവണ്ടി രണ്ട് മണിക്കൂർ വൈകിയാണ് ഓടുന്നത്."
    translations:
      - mt: "ഡൽഹിക്കുള്ള തീവണ്ടി രണ്ട് മണിക്കൂർ വൈകി ഓടുന്നു."
        da: 0.96
      - mt: "ഡൽഹിയിലേക്കുള്ള ⟦പരിശീലനം|mistranslation|very_high⟧ രണ്ട് ⟦ദിവസം|mistranslation|high⟧ വൈകിയാണ് ഓടുന്നത്."
        da: 0.23
      - mt: "തീവണ്ടി രണ്ട് മണിക്കൂർ ⟦ലേറ്റായാണ്|transliteration|low⟧ ഓടുന്നത്."
        omitted: {"to Delhi": high}
        da: 0.63
  - src: "Children under five will get the vaccine free of cost."
    ref: "അഞ്ച് വയസ്സിന് താഴെയുള്ള കുട്ടികൾക്ക് വാക്സിൻ സൗജന്യമായി ലഭിക്കും."
    translations:
      - mt: "അഞ്ച് വയസ്സിന് താഴെയുള്ള കുട്ടികൾക്ക് ⟦ഗുളിക|terminology|high⟧ ⟦സ്വതന്ത്രമായി|mistranslation|high⟧ ലഭിക്കും."
        da: 0.45
      - mt: "അഞ്ച് വയസ്സിന് താഴെയുള്ള ⟦കുട്ടികൾ|grammar|medium⟧ വാക്സിൻ ലഭിക്കും."
        omitted: {"free of cost": high}
        da: 0.58
      - mt: "അഞ്ച് വയസ്സിന് താഴെയുള്ള കുട്ടികൾക്ക് വാക്സിൻ സൗജന്യമായി ⟦ലബിക്കും|spelling|very_low⟧."
        da: 0.87
  - src: "Did you lock the door before going out?"
    ref: "പുറത്ത് പോകുന്നതിന് മുമ്പ് നിങ്ങൾ വാതിൽ പൂട്ടിയോ?"
    translations:
      - mt: "പുറത്ത് പോകുന്നതിന് മുമ്പ് നിങ്ങൾ ⟦ജനൽ|mistranslation|high⟧ ⟦തുറന്നോ|mistranslation|very_high⟧?"
        da: 0.28
      - mt: "പുറത്തേക്ക് ഇറങ്ങും മുമ്പ് നിങ്ങൾ കതക് പൂട്ടിയിരുന്നോ?"
        da: 0.98
      - mt: "പുറത്ത് പോകുന്നതിന് മുമ്പ് നിങ്ങൾ ⟦door|untranslated|medium⟧ ⟦പൂട്ടുമോ|grammar|medium⟧?"
        da: 0.67
  - src: "The river flooded several villages on Tuesday night."
    ref: "ചൊവ്വാഴ്ച രാത്രി പുഴ കരകവിഞ്ഞ് നിരവധി ഗ്രാമങ്ങൾ വെള്ളത്തിലായി."
    translations:
      - mt: "⟦വ്യാഴാഴ്ച|mistranslation|high⟧ രാത്രി ⟦കനാൽ|terminology|medium⟧ കരകവിഞ്ഞ് നിരവധി ഗ്രാമങ്ങൾ വെള്ളത്തിലായി."
        da: 0.46
      - mt: "ചൊവ്വാഴ്ച രാത്രി ⟦അണക്കെട്ട് തകർന്ന്|addition|high⟧ പുഴ കരകവിഞ്ഞ് നിരവധി ⟦ഗ്രാമം|grammar|low⟧ വെള്ളത്തിലായി."
        da: 0.61
      - mt: "ചൊവ്വാഴ്ച രാത്രി നദിയിലെ വെള്ളപ്പൊക്കത്തിൽ പല ഗ്രാമങ്ങളും മുങ്ങി."
        da: 0.92
  - src: "My brother does not drink tea with sugar."
    ref: "എന്റെ സഹോദരൻ പഞ്ചസാര ചേർത്ത ചായ കുടിക്കാറില്ല."
    translations:
      - mt: "എന്റെ സഹോദരൻ പഞ്ചസാര ചേർത്ത ചായ ⟦കുടിക്കാറുണ്ട്|mistranslation|very_high⟧."
        da: 0.17
      - mt: "എന്റെ സഹോദരൻ ⟦ഷുഗർ|transliteration|low⟧ ചേർത്ത ചായ ⟦പാനം ചെയ്യാറില്ല|style|low⟧."
        da: 0.81
      - mt: "⟦എനിക്ക്|grammar|medium⟧ സഹോദരൻ ചായ കുടിക്കാറില്ല."
        omitted: {"with sugar": high}
        da: 0.51
