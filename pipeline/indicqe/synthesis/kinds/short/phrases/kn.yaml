# Model-written Kannada translations, without final punctuation.
"Yes": ಹೌದು
"No": ಇಲ್ಲ
Open: ತೆರೆಯಿರಿ
Close: ಮುಚ್ಚಿ
Start: ಪ್ರಾರಂಭಿಸಿ
Stop: ನಿಲ್ಲಿಸಿ
Next: ಮುಂದಿನ
Previous: ಹಿಂದಿನ
Accept: ಸ್ವೀಕರಿಸಿ
Reject: ತಿರಸ್ಕರಿಸಿ
Add: ಸೇರಿಸಿ
Remove: ತೆಗೆದುಹಾಕಿ
Show: ತೋರಿಸಿ
Hide: ಮರೆಮಾಡಿ
Log in: ಲಾಗಿನ್ ಮಾಡಿ
Log out: ಲಾಗ್ ಔಟ್ ಮಾಡಿ
Buy: ಖರೀದಿಸಿ
Sell: ಮಾರಾಟ ಮಾಡಿ
Good morning: ಶುಭೋದಯ
Good night: ಶುಭ ರಾತ್ರಿ
Turn left: ಎಡಕ್ಕೆ ತಿರುಗಿ
Turn right: ಬಲಕ್ಕೆ ತಿರುಗಿ
Payment successful: ಪಾವತಿ ಯಶಸ್ವಿಯಾಗಿದೆ
Payment failed: ಪಾವತಿ ವಿಫಲವಾಗಿದೆ
Correct answer: ಸರಿಯಾದ ಉತ್ತರ
Wrong answer: ತಪ್ಪು ಉತ್ತರ
Available: ಲಭ್ಯವಿದೆ
Not available: ಲಭ್ಯವಿಲ್ಲ
I know: ನನಗೆ ಗೊತ್ತು
I don't know: ನನಗೆ ಗೊತ್ತಿಲ್ಲ
Come in: ಒಳಗೆ ಬನ್ನಿ
Go outside: ಹೊರಗೆ ಹೋಗಿ
Hot water: ಬಿಸಿ ನೀರು
Cold water: ತಣ್ಣನೆಯ ನೀರು
New password: ಹೊಸ ಪಾಸ್‌ವರ್ಡ್
Old password: ಹಳೆಯ ಪಾಸ್‌ವರ್ಡ್
Very good: ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ
Very bad: ತುಂಬಾ ಕೆಟ್ಟದಾಗಿದೆ
Safe: ಸುರಕ್ಷಿತ
Dangerous: ಅಪಾಯಕಾರಿ
Arrival: ಆಗಮನ
Departure: ನಿರ್ಗಮನ
Increase the volume: ಧ್ವನಿ ಹೆಚ್ಚಿಸಿ
Decrease the volume: ಧ್ವನಿ ಕಡಿಮೆ ಮಾಡಿ
First page: ಮೊದಲ ಪುಟ
Last page: ಕೊನೆಯ ಪುಟ
Hello: ನಮಸ್ಕಾರ
Welcome: ಸ್ವಾಗತ
Sorry: ಕ್ಷಮಿಸಿ
Congratulations: ಅಭಿನಂದನೆಗಳು
Happy birthday: ಹುಟ್ಟುಹಬ್ಬದ ಶುಭಾಶಯಗಳು
See you again: ಮತ್ತೆ ಸಿಗೋಣ
How are you?: ನೀವು ಹೇಗಿದ್ದೀರಿ
I am fine: ನಾನು ಚೆನ್ನಾಗಿದ್ದೇನೆ
What is your name?: ನಿಮ್ಮ ಹೆಸರೇನು
Where is the hospital?: ಆಸ್ಪತ್ರೆ ಎಲ್ಲಿದೆ
What is the price?: ಬೆಲೆ ಎಷ್ಟು
What happened?: ಏನಾಯಿತು
Why?: ಏಕೆ
Please wait: ದಯವಿಟ್ಟು ನಿರೀಕ್ಷಿಸಿ
Try again: ಮತ್ತೆ ಪ್ರಯತ್ನಿಸಿ
Help me: ನನಗೆ ಸಹಾಯ ಮಾಡಿ
Call the police: ಪೊಲೀಸರನ್ನು ಕರೆಯಿರಿ
I am hungry: ನನಗೆ ಹಸಿವಾಗಿದೆ
Don't worry: ಚಿಂತಿಸಬೇಡಿ
Save: ಉಳಿಸಿ
Cancel: ರದ್ದುಮಾಡಿ
Search: ಹುಡುಕಿ
Send a message: ಸಂದೇಶ ಕಳುಹಿಸಿ
Select a language: ಭಾಷೆಯನ್ನು ಆಯ್ಕೆಮಾಡಿ
Settings: ಸೆಟ್ಟಿಂಗ್‌ಗಳು
Download: ಡೌನ್‌ಲೋಡ್ ಮಾಡಿ
Contact us: ನಮ್ಮನ್ನು ಸಂಪರ್ಕಿಸಿ
File not found: ಫೈಲ್ ಕಂಡುಬಂದಿಲ್ಲ
Warning: ಎಚ್ಚರಿಕೆ
No smoking: ಧೂಮಪಾನ ನಿಷೇಧಿಸಲಾಗಿದೆ
Date of birth: ಹುಟ್ಟಿದ ದಿನಾಂಕ
Address: ವಿಳಾಸ
5 minutes: ೫ ನಿಮಿಷಗಳು
200 rupees: ೨೦೦ ರೂಪಾಯಿ
Today: ಇಂದು
Minimum age: ಕನಿಷ್ಠ ವಯಸ್ಸು
Maximum age: ಗರಿಷ್ಠ ವಯಸ್ಸು
Before meals: ಊಟಕ್ಕೆ ಮೊದಲು
After meals: ಊಟದ ನಂತರ
Profit: ಲಾಭ
Loss: ನಷ್ಟ
Public: ಸಾರ್ವಜನಿಕ
Private: ಖಾಸಗಿ
Easy: ಸುಲಭ
Difficult: ಕಷ್ಟ
Active: ಸಕ್ರಿಯ
Inactive: ನಿಷ್ಕ್ರಿಯ
I agree: ನಾನು ಒಪ್ಪುತ್ತೇನೆ
I disagree: ನಾನು ಒಪ್ಪುವುದಿಲ್ಲ
Big house: ದೊಡ್ಡ ಮನೆ
Small house: ಚಿಕ್ಕ ಮನೆ
Speak slowly: ನಿಧಾನವಾಗಿ ಮಾತನಾಡಿ
Sit here: ಇಲ್ಲಿ ಕುಳಿತುಕೊಳ್ಳಿ
Wash your hands: ನಿಮ್ಮ ಕೈಗಳನ್ನು ತೊಳೆಯಿರಿ
Be careful: ಜಾಗರೂಕರಾಗಿರಿ
It is raining: ಮಳೆ ಬರುತ್ತಿದೆ
Who are you?: ನೀವು ಯಾರು
Are you ready?: ನೀವು ಸಿದ್ಧರಿದ್ದೀರಾ
Continue: ಮುಂದುವರಿಸಿ
Edit: ಸಂಪಾದಿಸಿ
Share: ಹಂಚಿಕೊಳ್ಳಿ
Confirm: ದೃಢೀಕರಿಸಿ
Read more: ಇನ್ನಷ್ಟು ಓದಿ
My account: ನನ್ನ ಖಾತೆ
Privacy policy: ಗೌಪ್ಯತಾ ನೀತಿ
Error: ದೋಷ
Total amount: ಒಟ್ಟು ಮೊತ್ತ
Phone number: ದೂರವಾಣಿ ಸಂಖ್ಯೆ
Signature: ಸಹಿ
Toilet: ಶೌಚಾಲಯ
Medicine: ಔಷಧಿ
Milk: ಹಾಲು
Book: ಪುಸ್ತಕ
Elephant: ಆನೆ
