package main

func init() {
	register(suite{
		name:  "encode",
		order: 70,
		about: "Encoding the structs: our speed as a multiple of each library's. MB/s counts the original document.",
		run:   runEncode,
	})
}

func runEncode(h *harness) (*table, error) {
	inputs, err := everyInput()
	if err != nil {
		return nil, err
	}
	return h.speedTable(encoding, inputs)
}
