V:
  User: ada
  Password: hunter2
