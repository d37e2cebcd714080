# Model-written Assamese translations, without final punctuation.
"Yes": হয়
"No": নহয়
Open: খোলক
Close: বন্ধ কৰক
Start: আৰম্ভ কৰক
Stop: ৰখাওক
Next: পৰৱৰ্তী
Previous: পূৰ্বৱৰ্তী
Accept: গ্ৰহণ কৰক
Reject: প্ৰত্যাখ্যান কৰক
Add: যোগ কৰক
Remove: আঁতৰাওক
Show: দেখুৱাওক
Hide: লুকুৱাওক
Log in: লগ ইন কৰক
Log out: লগ আউট কৰক
Buy: কিনক
Sell: বিক্ৰী কৰক
Good morning: সুপ্ৰভাত
Good night: শুভ ৰাত্ৰি
Turn left: বাওঁফালে ঘূৰক
Turn right: সোঁফালে ঘূৰক
Payment successful: পৰিশোধ সফল হ'ল
Payment failed: পৰিশোধ বিফল হ'ল
Correct answer: শুদ্ধ উত্তৰ
Wrong answer: ভুল উত্তৰ
Available: উপলব্ধ
Not available: উপলব্ধ নহয়
I know: মই জানো
I don't know: মই নাজানো
Come in: ভিতৰলৈ আহক
Go outside: বাহিৰলৈ যাওক
Hot water: গৰম পানী
Cold water: ঠাণ্ডা পানী
New password: নতুন পাছৱৰ্ড
Old password: পুৰণি পাছৱৰ্ড
Very good: বৰ ভাল
Very bad: বৰ বেয়া
Safe: সুৰক্ষিত
Dangerous: বিপজ্জনক
Arrival: আগমন
Departure: প্ৰস্থান
Increase the volume: ভলিউম বঢ়াওক
Decrease the volume: ভলিউম কমাওক
First page: প্ৰথম পৃষ্ঠা
Last page: শেষ পৃষ্ঠা
Hello: নমস্কাৰ
Welcome: স্বাগতম
Sorry: দুঃখিত
Congratulations: অভিনন্দন
Happy birthday: শুভ জন্মদিন
See you again: আকৌ লগ পাম
How are you?: আপুনি কেনে আছে
I am fine: মই ভালে আছোঁ
What is your name?: আপোনাৰ নাম কি
Where is the hospital?: চিকিৎসালয় ক'ত আছে
What is the price?: দাম কিমান
What happened?: কি হ'ল
Why?: কিয়
Please wait: অনুগ্ৰহ কৰি অপেক্ষা কৰক
Try again: পুনৰ চেষ্টা কৰক
Help me: মোক সহায় কৰক
Call the police: আৰক্ষীক মাতক
I am hungry: মোৰ ভোক লাগিছে
Don't worry: চিন্তা নকৰিব
Save: সংৰক্ষণ কৰক
Cancel: বাতিল কৰক
Search: সন্ধান কৰক
Send a message: বাৰ্তা পঠিয়াওক
Select a language: ভাষা বাছক
Settings: ছেটিংছ
Download: ডাউনলোড কৰক
Contact us: আমাৰ সৈতে যোগাযোগ কৰক
File not found: ফাইল পোৱা নগ'ল
Warning: সতৰ্কবাণী
No smoking: ধূমপান নিষেধ
Date of birth: জন্ম তাৰিখ
Address: ঠিকনা
5 minutes: ৫ মিনিট
200 rupees: ২০০ টকা
Today: আজি
Minimum age: সৰ্বনিম্ন বয়স
Maximum age: সৰ্বোচ্চ বয়স
Before meals: আহাৰৰ আগতে
After meals: আহাৰৰ পিছত
Profit: লাভ
Loss: লোকচান
Public: ৰাজহুৱা
Private: ব্যক্তিগত
Easy: সহজ
Difficult: কঠিন
Active: সক্ৰিয়
Inactive: নিষ্ক্ৰিয়
I agree: মই একমত
I disagree: মই একমত নহয়
Big house: ডাঙৰ ঘৰ
Small house: সৰু ঘৰ
Speak slowly: লাহে লাহে কওক
Sit here: ইয়াত বহক
Wash your hands: আপোনাৰ হাত ধোৱক
Be careful: সাৱধান হওক
It is raining: বৰষুণ দি আছে
Who are you?: আপুনি কোন
Are you ready?: আপুনি সাজু নে
Continue: অব্যাহত ৰাখক
Edit: সম্পাদনা কৰক
Share: শ্বেয়াৰ কৰক
Confirm: নিশ্চিত কৰক
Read more: অধিক পঢ়ক
My account: মোৰ একাউণ্ট
Privacy policy: গোপনীয়তা নীতি
Error: ত্ৰুটি
Total amount: মুঠ পৰিমাণ
Phone number: ফোন নম্বৰ
Signature: স্বাক্ষৰ
Toilet: শৌচালয়
Medicine: ঔষধ
Milk: গাখীৰ
Book: কিতাপ
Elephant: হাতী
