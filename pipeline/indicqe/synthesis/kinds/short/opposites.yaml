# Model-written pairs of opposite phrases. Both sides are keys of the files in phrases/.
"Yes": "No"
Open: Close
Start: Stop
Next: Previous
Accept: Reject
Add: Remove
Show: Hide
Log in: Log out
Buy: Sell
Good morning: Good night
Turn left: Turn right
Payment successful: Payment failed
Correct answer: Wrong answer
Available: Not available
I know: I don't know
Come in: Go outside
Hot water: Cold water
New password: Old password
Very good: Very bad
Safe: Dangerous
Arrival: Departure
Increase the volume: Decrease the volume
First page: Last page
Minimum age: Maximum age
Before meals: After meals
Profit: Loss
Public: Private
Easy: Difficult
Active: Inactive
I agree: I disagree
Big house: Small house
