Slice: null
Map: null
