# Model-written Bengali translations, without final punctuation.
"Yes": হ্যাঁ
"No": না
Open: খুলুন
Close: বন্ধ করুন
Start: শুরু করুন
Stop: থামান
Next: পরবর্তী
Previous: পূর্ববর্তী
Accept: গ্রহণ করুন
Reject: প্রত্যাখ্যান করুন
Add: যোগ করুন
Remove: সরান
Show: দেখান
Hide: লুকান
Log in: লগ ইন করুন
Log out: লগ আউট করুন
Buy: কিনুন
Sell: বিক্রি করুন
Good morning: সুপ্রভাত
Good night: শুভ রাত্রি
Turn left: বাঁ দিকে ঘুরুন
Turn right: ডান দিকে ঘুরুন
Payment successful: পেমেন্ট সফল হয়েছে
Payment failed: পেমেন্ট ব্যর্থ হয়েছে
Correct answer: সঠিক উত্তর
Wrong answer: ভুল উত্তর
Available: উপলব্ধ
Not available: উপলব্ধ নয়
I know: আমি জানি
I don't know: আমি জানি না
Come in: ভিতরে আসুন
Go outside: বাইরে যান
Hot water: গরম জল
Cold water: ঠান্ডা জল
New password: নতুন পাসওয়ার্ড
Old password: পুরনো পাসওয়ার্ড
Very good: খুব ভালো
Very bad: খুব খারাপ
Safe: নিরাপদ
Dangerous: বিপজ্জনক
Arrival: আগমন
Departure: প্রস্থান
Increase the volume: আওয়াজ বাড়ান
Decrease the volume: আওয়াজ কমান
First page: প্রথম পৃষ্ঠা
Last page: শেষ পৃষ্ঠা
Hello: নমস্কার
Welcome: স্বাগতম
Sorry: দুঃখিত
Congratulations: অভিনন্দন
Happy birthday: শুভ জন্মদিন
See you again: আবার দেখা হবে
How are you?: আপনি কেমন আছেন
I am fine: আমি ভালো আছি
What is your name?: আপনার নাম কী
Where is the hospital?: হাসপাতাল কোথায়
What is the price?: দাম কত
What happened?: কী হয়েছে
Why?: কেন
Please wait: অনুগ্রহ করে অপেক্ষা করুন
Try again: আবার চেষ্টা করুন
Help me: আমাকে সাহায্য করুন
Call the police: পুলিশ ডাকুন
I am hungry: আমার খিদে পেয়েছে
Don't worry: চিন্তা করবেন না
Save: সংরক্ষণ করুন
Cancel: বাতিল করুন
Search: খুঁজুন
Send a message: বার্তা পাঠান
Select a language: ভাষা নির্বাচন করুন
Settings: সেটিংস
Download: ডাউনলোড করুন
Contact us: আমাদের সাথে যোগাযোগ করুন
File not found: ফাইল পাওয়া যায়নি
Warning: সতর্কতা
No smoking: ধূমপান নিষেধ
Date of birth: জন্ম তারিখ
Address: ঠিকানা
5 minutes: ৫ মিনিট
200 rupees: ২০০ টাকা
Today: আজ
Minimum age: সর্বনিম্ন বয়স
Maximum age: সর্বোচ্চ বয়স
Before meals: খাবারের আগে
After meals: খাবারের পরে
Profit: লাভ
Loss: ক্ষতি
Public: সর্বজনীন
Private: ব্যক্তিগত
Easy: সহজ
Difficult: কঠিন
Active: সক্রিয়
Inactive: নিষ্ক্রিয়
I agree: আমি একমত
I disagree: আমি একমত নই
Big house: বড় বাড়ি
Small house: ছোট বাড়ি
Speak slowly: ধীরে বলুন
Sit here: এখানে বসুন
Wash your hands: আপনার হাত ধুয়ে নিন
Be careful: সাবধানে থাকুন
It is raining: বৃষ্টি হচ্ছে
Who are you?: আপনি কে
Are you ready?: আপনি কি প্রস্তুত
Continue: চালিয়ে যান
Edit: সম্পাদনা করুন
Share: শেয়ার করুন
Confirm: নিশ্চিত করুন
Read more: আরও পড়ুন
My account: আমার অ্যাকাউন্ট
Privacy policy: গোপনীয়তা নীতি
Error: ত্রুটি
Total amount: মোট পরিমাণ
Phone number: ফোন নম্বর
Signature: স্বাক্ষর
Toilet: শৌচাগার
Medicine: ওষুধ
Milk: দুধ
Book: বই
Elephant: হাতি
