Plain: !!binary d3h5eg==
Base64: d3h5eg==
Hex: 7778797a
