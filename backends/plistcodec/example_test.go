package plistcodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/plistcodec"
)

func Example() {
	type Agent struct {
		Label     string
		Arguments []string `plist:"ProgramArguments"`
		RunAtLoad bool
	}
	data, _ := plistcodec.Marshal(Agent{Label: "org.example.backup", Arguments: []string{"backup", "--all"}, RunAtLoad: true})
	fmt.Print(string(data))
	fmt.Println(plistcodec.Decode[Agent](data))

	_, err := plistcodec.Decode[struct{ RunAtLoad int }](data)
	fmt.Println(err)
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
	// <plist version="1.0">
	// <dict>
	// 	<key>Label</key>
	// 	<string>org.example.backup</string>
	// 	<key>ProgramArguments</key>
	// 	<array>
	// 		<string>backup</string>
	// 		<string>--all</string>
	// 	</array>
	// 	<key>RunAtLoad</key>
	// 	<true/>
	// </dict>
	// </plist>
	// {org.example.backup [backup --all] true} <nil>
	// RunAtLoad: expected int, found bool (line 13, column 2)
}

func ExampleBinary() {
	data, _ := plistcodec.Marshal(map[string]int{"volume": 7}, plistcodec.Binary())
	fmt.Printf("%s\n", data[:8])
	fmt.Println(plistcodec.Decode[map[string]int](data))
	// Output:
	// bplist00
	// map[volume:7] <nil>
}
