x: 1
From: 2
To: 3
user: ada
role: admin
at: 2024-02-29T13:04:05Z
Level: 4
"y": outer
