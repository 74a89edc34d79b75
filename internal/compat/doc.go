// Package compat tests that what the first release left behind keeps working:
// the files that it wrote, in testdata, and the code that its codablegen wrote,
// in package generated. Neither is ever written again.
//
// The specimens in the tests are the values that those files were written from.
// To add a specimen, write its files with the release that they are to come from:
//
//	go test ./internal/compat -freeze
//
// That writes only the files that are missing.
package compat
