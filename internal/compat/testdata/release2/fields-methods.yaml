email: ada@example.com
age: 36
