// Package compat tests that what the releases left behind keeps working: the
// files that they wrote, in a folder of testdata each, and the code that their
// codablegen wrote, in the packages generated and generated2. None of it is ever
// written again.
//
// The specimens in the tests are the values that those files were written from.
// A file that needs an upgrade step of CHANGELOG.md has that step among its
// specimen's readings. To freeze the files of a new release:
//
//	go test ./internal/compat -run Freeze -freeze release3
package compat
