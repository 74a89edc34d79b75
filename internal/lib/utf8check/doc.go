// Package utf8check is utf8.Valid with a vector kernel, since validation is
// most of the work of reading text that is not ASCII.
package utf8check
