Name: ada
