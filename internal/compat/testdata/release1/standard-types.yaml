URL: https://example.com/a%20b
Link: https://example.org
IP: "192.0.2.1"
Network:
  IP: "10.0.0.0"
  Mask: !!binary /wAAAA==
Hardware: !!binary AABeAFMB
Addr: 2001:db8::1
Prefix: 192.0.2.0/24
ByAddr:
  "192.0.2.7": 7
Month: 5
