Name: ada
State: {}
