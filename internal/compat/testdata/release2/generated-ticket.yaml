host: h
id: T-1
state: closed
votes: 3
opened: 1709211845
labels:
  - bug
owner:
  Name: ada
  age: 36
note: "n"
channel: mail
