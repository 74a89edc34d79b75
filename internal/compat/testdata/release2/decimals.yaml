Float: 1.25
Decimal: "19.99"
Thousands: "1.250"
