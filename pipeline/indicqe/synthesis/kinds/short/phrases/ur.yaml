# Model-written Urdu translations, without final punctuation.
"Yes": ہاں
"No": نہیں
Open: کھولیں
Close: بند کریں
Start: شروع کریں
Stop: روکیں
Next: اگلا
Previous: پچھلا
Accept: قبول کریں
Reject: مسترد کریں
Add: شامل کریں
Remove: ہٹائیں
Show: دکھائیں
Hide: چھپائیں
Log in: لاگ ان کریں
Log out: لاگ آؤٹ کریں
Buy: خریدیں
Sell: بیچیں
Good morning: صبح بخیر
Good night: شب بخیر
Turn left: بائیں مڑیں
Turn right: دائیں مڑیں
Payment successful: ادائیگی کامیاب رہی
Payment failed: ادائیگی ناکام رہی
Correct answer: درست جواب
Wrong answer: غلط جواب
Available: دستیاب
Not available: دستیاب نہیں ہے
I know: مجھے معلوم ہے
I don't know: مجھے معلوم نہیں
Come in: اندر آئیے
Go outside: باہر جائیے
Hot water: گرم پانی
Cold water: ٹھنڈا پانی
New password: نیا پاس ورڈ
Old password: پرانا پاس ورڈ
Very good: بہت اچھا
Very bad: بہت برا
Safe: محفوظ
Dangerous: خطرناک
Arrival: آمد
Departure: روانگی
Increase the volume: آواز بڑھائیں
Decrease the volume: آواز کم کریں
First page: پہلا صفحہ
Last page: آخری صفحہ
Hello: ہیلو
Welcome: خوش آمدید
Sorry: معاف کیجیے
Congratulations: مبارک ہو
Happy birthday: سالگرہ مبارک
See you again: پھر ملیں گے
How are you?: آپ کیسے ہیں
I am fine: میں ٹھیک ہوں
What is your name?: آپ کا نام کیا ہے
Where is the hospital?: ہسپتال کہاں ہے
What is the price?: قیمت کیا ہے
What happened?: کیا ہوا
Why?: کیوں
Please wait: براہ کرم انتظار کریں
Try again: دوبارہ کوشش کریں
Help me: میری مدد کریں
Call the police: پولیس کو بلائیں
I am hungry: مجھے بھوک لگی ہے
Don't worry: فکر نہ کریں
Save: محفوظ کریں
Cancel: منسوخ کریں
Search: تلاش کریں
Send a message: پیغام بھیجیں
Select a language: زبان منتخب کریں
Settings: ترتیبات
Download: ڈاؤن لوڈ کریں
Contact us: ہم سے رابطہ کریں
File not found: فائل نہیں ملی
Warning: انتباہ
No smoking: تمباکو نوشی منع ہے
Date of birth: تاریخ پیدائش
Address: پتہ
5 minutes: 5 منٹ
200 rupees: 200 روپے
Today: آج
Minimum age: کم از کم عمر
Maximum age: زیادہ سے زیادہ عمر
Before meals: کھانے سے پہلے
After meals: کھانے کے بعد
Profit: منافع
Loss: نقصان
Public: عوامی
Private: نجی
Easy: آسان
Difficult: مشکل
Active: فعال
Inactive: غیر فعال
I agree: میں متفق ہوں
I disagree: میں متفق نہیں ہوں
Big house: بڑا گھر
Small house: چھوٹا گھر
Speak slowly: آہستہ بولیں
Sit here: یہاں بیٹھیں
Wash your hands: اپنے ہاتھ دھوئیں
Be careful: محتاط رہیں
It is raining: بارش ہو رہی ہے
Who are you?: آپ کون ہیں
Are you ready?: کیا آپ تیار ہیں
Continue: جاری رکھیں
Edit: ترمیم کریں
Share: شیئر کریں
Confirm: تصدیق کریں
Read more: مزید پڑھیں
My account: میرا اکاؤنٹ
Privacy policy: رازداری کی پالیسی
Error: خرابی
Total amount: کل رقم
Phone number: فون نمبر
Signature: دستخط
Toilet: بیت الخلا
Medicine: دوا
Milk: دودھ
Book: کتاب
Elephant: ہاتھی
