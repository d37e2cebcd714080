# Model-written Telugu translations, without final punctuation.
"Yes": అవును
"No": కాదు
Open: తెరవండి
Close: మూసివేయండి
Start: ప్రారంభించండి
Stop: ఆపండి
Next: తదుపరి
Previous: మునుపటి
Accept: అంగీకరించండి
Reject: తిరస్కరించండి
Add: జోడించండి
Remove: తీసివేయండి
Show: చూపించు
Hide: దాచు
Log in: లాగిన్ చేయండి
Log out: లాగ్ అవుట్ చేయండి
Buy: కొనండి
Sell: అమ్మండి
Good morning: శుభోదయం
Good night: శుభరాత్రి
Turn left: ఎడమవైపు తిరగండి
Turn right: కుడివైపు తిరగండి
Payment successful: చెల్లింపు విజయవంతమైంది
Payment failed: చెల్లింపు విఫలమైంది
Correct answer: సరైన సమాధానం
Wrong answer: తప్పు సమాధానం
Available: అందుబాటులో ఉంది
Not available: అందుబాటులో లేదు
I know: నాకు తెలుసు
I don't know: నాకు తెలియదు
Come in: లోపలికి రండి
Go outside: బయటకు వెళ్ళండి
Hot water: వేడి నీరు
Cold water: చల్లని నీరు
New password: కొత్త పాస్‌వర్డ్
Old password: పాత పాస్‌వర్డ్
Very good: చాలా బాగుంది
Very bad: చాలా చెడ్డది
Safe: సురక్షితం
Dangerous: ప్రమాదకరం
Arrival: రాక
Departure: నిష్క్రమణ
Increase the volume: వాల్యూమ్ పెంచండి
Decrease the volume: వాల్యూమ్ తగ్గించండి
First page: మొదటి పేజీ
Last page: చివరి పేజీ
Hello: నమస్కారం
Welcome: స్వాగతం
Sorry: క్షమించండి
Congratulations: అభినందనలు
Happy birthday: పుట్టినరోజు శుభాకాంక్షలు
See you again: మళ్ళీ కలుద్దాం
How are you?: మీరు ఎలా ఉన్నారు
I am fine: నేను బాగున్నాను
What is your name?: మీ పేరు ఏమిటి
Where is the hospital?: ఆసుపత్రి ఎక్కడ ఉంది
What is the price?: ధర ఎంత
What happened?: ఏమి జరిగింది
Why?: ఎందుకు
Please wait: దయచేసి వేచి ఉండండి
Try again: మళ్ళీ ప్రయత్నించండి
Help me: నాకు సహాయం చేయండి
Call the police: పోలీసులను పిలవండి
I am hungry: నాకు ఆకలిగా ఉంది
Don't worry: చింతించకండి
Save: సేవ్ చేయండి
Cancel: రద్దు చేయండి
Search: వెతకండి
Send a message: సందేశం పంపండి
Select a language: భాషను ఎంచుకోండి
Settings: సెట్టింగ్‌లు
Download: డౌన్‌లోడ్ చేయండి
Contact us: మమ్మల్ని సంప్రదించండి
File not found: ఫైల్ కనుగొనబడలేదు
Warning: హెచ్చరిక
No smoking: ధూమపానం నిషేధం
Date of birth: పుట్టిన తేదీ
Address: చిరునామా
5 minutes: 5 నిమిషాలు
200 rupees: 200 రూపాయలు
Today: ఈరోజు
Minimum age: కనీస వయస్సు
Maximum age: గరిష్ఠ వయస్సు
Before meals: భోజనానికి ముందు
After meals: భోజనం తర్వాత
Profit: లాభం
Loss: నష్టం
Public: పబ్లిక్
Private: ప్రైవేట్
Easy: సులభం
Difficult: కష్టం
Active: సక్రియం
Inactive: నిష్క్రియం
I agree: నేను అంగీకరిస్తున్నాను
I disagree: నేను అంగీకరించడం లేదు
Big house: పెద్ద ఇల్లు
Small house: చిన్న ఇల్లు
Speak slowly: నెమ్మదిగా మాట్లాడండి
Sit here: ఇక్కడ కూర్చోండి
Wash your hands: మీ చేతులు కడుక్కోండి
Be careful: జాగ్రత్తగా ఉండండి
It is raining: వర్షం పడుతోంది
Who are you?: మీరు ఎవరు
Are you ready?: మీరు సిద్ధంగా ఉన్నారా
Continue: కొనసాగించండి
Edit: సవరించండి
Share: షేర్ చేయండి
Confirm: నిర్ధారించండి
Read more: మరింత చదవండి
My account: నా ఖాతా
Privacy policy: గోప్యతా విధానం
Error: లోపం
Total amount: మొత్తం సొమ్ము
Phone number: ఫోన్ నంబర్
Signature: సంతకం
Toilet: మరుగుదొడ్డి
Medicine: మందు
Milk: పాలు
Book: పుస్తకం
Elephant: ఏనుగు
