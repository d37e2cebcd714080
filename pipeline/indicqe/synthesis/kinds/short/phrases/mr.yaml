# Model-written Marathi translations, without final punctuation.
"Yes": होय
"No": नाही
Open: उघडा
Close: बंद करा
Start: सुरू करा
Stop: थांबवा
Next: पुढील
Previous: मागील
Accept: स्वीकारा
Reject: नाकारा
Add: जोडा
Remove: काढा
Show: दाखवा
Hide: लपवा
Log in: लॉग इन करा
Log out: लॉग आउट करा
Buy: खरेदी करा
Sell: विक्री करा
Good morning: शुभ सकाळ
Good night: शुभ रात्री
Turn left: डावीकडे वळा
Turn right: उजवीकडे वळा
Payment successful: पेमेंट यशस्वी झाले
Payment failed: पेमेंट अयशस्वी झाले
Correct answer: बरोबर उत्तर
Wrong answer: चुकीचे उत्तर
Available: उपलब्ध
Not available: उपलब्ध नाही
I know: मला माहीत आहे
I don't know: मला माहीत नाही
Come in: आत या
Go outside: बाहेर जा
Hot water: गरम पाणी
Cold water: थंड पाणी
New password: नवीन पासवर्ड
Old password: जुना पासवर्ड
Very good: खूप छान
Very bad: खूप वाईट
Safe: सुरक्षित
Dangerous: धोकादायक
Arrival: आगमन
Departure: प्रस्थान
Increase the volume: आवाज वाढवा
Decrease the volume: आवाज कमी करा
First page: पहिले पान
Last page: शेवटचे पान
Hello: नमस्कार
Welcome: स्वागत आहे
Sorry: माफ करा
Congratulations: अभिनंदन
Happy birthday: वाढदिवसाच्या शुभेच्छा
See you again: पुन्हा भेटू
How are you?: तुम्ही कसे आहात
I am fine: मी ठीक आहे
What is your name?: तुमचे नाव काय आहे
Where is the hospital?: रुग्णालय कुठे आहे
What is the price?: किंमत किती आहे
What happened?: काय झाले
Why?: का
Please wait: कृपया प्रतीक्षा करा
Try again: पुन्हा प्रयत्न करा
Help me: मला मदत करा
Call the police: पोलिसांना बोलवा
I am hungry: मला भूक लागली आहे
Don't worry: काळजी करू नका
Save: जतन करा
Cancel: रद्द करा
Search: शोधा
Send a message: संदेश पाठवा
Select a language: भाषा निवडा
Settings: सेटिंग्ज
Download: डाउनलोड करा
Contact us: आमच्याशी संपर्क साधा
File not found: फाइल सापडली नाही
Warning: इशारा
No smoking: धूम्रपान करू नये
Date of birth: जन्मतारीख
Address: पत्ता
5 minutes: ५ मिनिटे
200 rupees: २०० रुपये
Today: आज
Minimum age: किमान वय
Maximum age: कमाल वय
Before meals: जेवणापूर्वी
After meals: जेवणानंतर
Profit: नफा
Loss: तोटा
Public: सार्वजनिक
Private: खाजगी
Easy: सोपे
Difficult: कठीण
Active: सक्रिय
Inactive: निष्क्रिय
I agree: मी सहमत आहे
I disagree: मी असहमत आहे
Big house: मोठे घर
Small house: लहान घर
Speak slowly: हळू बोला
Sit here: इथे बसा
Wash your hands: आपले हात धुवा
Be careful: सावध राहा
It is raining: पाऊस पडत आहे
Who are you?: तुम्ही कोण आहात
Are you ready?: तुम्ही तयार आहात का
Continue: सुरू ठेवा
Edit: संपादित करा
Share: शेअर करा
Confirm: पुष्टी करा
Read more: अधिक वाचा
My account: माझे खाते
Privacy policy: गोपनीयता धोरण
Error: त्रुटी
Total amount: एकूण रक्कम
Phone number: फोन नंबर
Signature: स्वाक्षरी
Toilet: शौचालय
Medicine: औषध
Milk: दूध
Book: पुस्तक
Elephant: हत्ती
