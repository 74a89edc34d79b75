UserID: 1
CreatedAt: 2024-02-29T13:04:05Z
MaxWait: 1000000000
HTMLBody: !!binary PHA+
