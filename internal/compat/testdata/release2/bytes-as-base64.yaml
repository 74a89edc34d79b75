V: d3h5eg==
