# Model-written Nepali translations, without final punctuation.
"Yes": हो
"No": होइन
Open: खोल्नुहोस्
Close: बन्द गर्नुहोस्
Start: सुरु गर्नुहोस्
Stop: रोक्नुहोस्
Next: अर्को
Previous: अघिल्लो
Accept: स्वीकार गर्नुहोस्
Reject: अस्वीकार गर्नुहोस्
Add: थप्नुहोस्
Remove: हटाउनुहोस्
Show: देखाउनुहोस्
Hide: लुकाउनुहोस्
Log in: लग इन गर्नुहोस्
Log out: लग आउट गर्नुहोस्
Buy: किन्नुहोस्
Sell: बेच्नुहोस्
Good morning: शुभ प्रभात
Good night: शुभ रात्री
Turn left: बायाँ मोड्नुहोस्
Turn right: दायाँ मोड्नुहोस्
Payment successful: भुक्तानी सफल भयो
Payment failed: भुक्तानी असफल भयो
Correct answer: सही उत्तर
Wrong answer: गलत उत्तर
Available: उपलब्ध
Not available: उपलब्ध छैन
I know: मलाई थाहा छ
I don't know: मलाई थाहा छैन
Come in: भित्र आउनुहोस्
Go outside: बाहिर जानुहोस्
Hot water: तातो पानी
Cold water: चिसो पानी
New password: नयाँ पासवर्ड
Old password: पुरानो पासवर्ड
Very good: धेरै राम्रो
Very bad: धेरै नराम्रो
Safe: सुरक्षित
Dangerous: खतरनाक
Arrival: आगमन
Departure: प्रस्थान
Increase the volume: आवाज बढाउनुहोस्
Decrease the volume: आवाज घटाउनुहोस्
First page: पहिलो पृष्ठ
Last page: अन्तिम पृष्ठ
Hello: नमस्ते
Welcome: स्वागत छ
Sorry: माफ गर्नुहोस्
Congratulations: बधाई छ
Happy birthday: जन्मदिनको शुभकामना
See you again: फेरि भेटौँला
How are you?: तपाईंलाई कस्तो छ
I am fine: म ठीक छु
What is your name?: तपाईंको नाम के हो
Where is the hospital?: अस्पताल कहाँ छ
What is the price?: मूल्य कति हो
What happened?: के भयो
Why?: किन
Please wait: कृपया पर्खनुहोस्
Try again: फेरि प्रयास गर्नुहोस्
Help me: मलाई मद्दत गर्नुहोस्
Call the police: प्रहरीलाई बोलाउनुहोस्
I am hungry: मलाई भोक लाग्यो
Don't worry: चिन्ता नगर्नुहोस्
Save: सेभ गर्नुहोस्
Cancel: रद्द गर्नुहोस्
Search: खोज्नुहोस्
Send a message: सन्देश पठाउनुहोस्
Select a language: भाषा छान्नुहोस्
Settings: सेटिङहरू
Download: डाउनलोड गर्नुहोस्
Contact us: हामीलाई सम्पर्क गर्नुहोस्
File not found: फाइल फेला परेन
Warning: चेतावनी
No smoking: धूम्रपान निषेध
Date of birth: जन्म मिति
Address: ठेगाना
5 minutes: ५ मिनेट
200 rupees: २०० रुपैयाँ
Today: आज
Minimum age: न्यूनतम उमेर
Maximum age: अधिकतम उमेर
Before meals: खाना अघि
After meals: खाना पछि
Profit: नाफा
Loss: घाटा
Public: सार्वजनिक
Private: निजी
Easy: सजिलो
Difficult: गाह्रो
Active: सक्रिय
Inactive: निष्क्रिय
I agree: म सहमत छु
I disagree: म असहमत छु
Big house: ठूलो घर
Small house: सानो घर
Speak slowly: बिस्तारै बोल्नुहोस्
Sit here: यहाँ बस्नुहोस्
Wash your hands: आफ्नो हात धुनुहोस्
Be careful: होसियार हुनुहोस्
It is raining: पानी परिरहेको छ
Who are you?: तपाईं को हुनुहुन्छ
Are you ready?: के तपाईं तयार हुनुहुन्छ
Continue: जारी राख्नुहोस्
Edit: सम्पादन गर्नुहोस्
Share: साझा गर्नुहोस्
Confirm: पुष्टि गर्नुहोस्
Read more: थप पढ्नुहोस्
My account: मेरो खाता
Privacy policy: गोपनीयता नीति
Error: त्रुटि
Total amount: कुल रकम
Phone number: फोन नम्बर
Signature: हस्ताक्षर
Toilet: शौचालय
Medicine: औषधि
Milk: दूध
Book: किताब
Elephant: हात्ती
