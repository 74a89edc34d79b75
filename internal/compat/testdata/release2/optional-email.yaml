Name: ada
Email: ""
