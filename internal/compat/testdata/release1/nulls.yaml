Pointer: null
Struct: null
Any: null
Time: null
Location: null
Network: null
