V:
  Amount: 12
  Currency: EUR
