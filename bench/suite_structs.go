package main

func init() {
	register(suite{
		name:  "structs",
		order: 10,
		about: "Decoding into tagged structs: our speed as a multiple of each library's.",
		run:   runStructs,
	})
}

func runStructs(h *harness) (*table, error) {
	inputs, err := everyInput()
	if err != nil {
		return nil, err
	}
	return h.speedTable(decoding, inputs)
}
