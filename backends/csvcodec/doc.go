// Package csvcodec reads and writes CSV (RFC 4180) with package codable, as programs
// write it and as spreadsheets save it.
//
//	items, err := csvcodec.Decode[[]Item](data)
//	for item, err := range csvcodec.Stream[Item](r) { ... }
//	data, err = csvcodec.Marshal(items)
//	err = csvcodec.WriteRows(w, seq)
//
// Its struct tag is csv. A fault has the row, the column's key, and the line and column
// of the cell, as in "[2].qty: out of range: uint8 holds 0 to 255 (line 4, column 9)". A
// column that is missing, repeated or rejected as unknown is reported once, at the header,
// and the rows are then not read.
//
// # Rows and columns
//
//	A row is                      Then
//	a struct or a union           the header's names are its keys
//	a map, an any or a Value      the first line is the header, and all cells are text
//	a tuple                       cells go by position, or by a header that names every field
//	a slice or an array           every line is a row, as in [][]string
//	a string, a number, a time    the file has one column, and no header
//
// A target that is not a list takes a file with one row.
//
// A name matches a key in any letter case, and with or without spaces, underscores and
// hyphens, so "Item Name" reads item_name. [codable.ExactKeys] turns that off. Dots and
// indexes nest, as in address.city and tags[0]. A list, map or struct may also be JSON in
// one cell, and a list may be values with commas between them. For a list of floats, 3,50
// is ambiguous wherever it could be one number. The dots in "No. of items", "Mass (lb.oz)" and
// "Dose 0.5 mg" do not nest. Nothing reads the columns without a name at the header's end.
//
// The name of a column that is read has at most 10,000 bytes.
//
// # Cells
//
// The target gives a cell its type: 010 is ten to an integer, and stays 010 in a string.
// White space around a cell without quotes is dropped, unless there is [KeepSpaces].
// The formula ="00731" is the text 00731. See also [NullWords] and [Comments].
//
// A blank cell is "" to a string. To any other field it is absent, as a cell that a short
// row lacks is, and in a list it is null. A pointer to a string is nil for a blank cell,
// and points to "" for two quotes, unless the header shows that the file quotes every cell.
// A pointer to a struct, embedded or not, is nil if all its cells are blank.
//
//	Target   Reads                                      Needs an option
//	bool     true, yes, on, 1, y, t and their opposites
//	number   1250.5, 1,250.5, 1 250.5, 1.25E+03, (12)   1,250: DecimalPoint, DecimalComma
//	         3,50 and 1.250,5 unless commas separate
//	time     RFC 3339, 2021-03-04, 2021/03/04,          03/04/2021: DayFirst, MonthFirst
//	         4 March 2021, Mar 4, 2021, 25/12/2021,
//	         each with or without 15:04:05 or 3:04 PM
//
// A type whose text methods read a number, such as an exact decimal, follows these rules too,
// and is written with the file's decimal mark. Its methods are tried once on a few texts to tell
// it from a type such as a version.
//
// 1.250 is ambiguous too: to an integer, in a file that has shown a decimal comma or a
// number such as 1.234.567, and between semicolons until another number has shown a decimal
// point. A time without an offset is in UTC, or in the [Location]. A currency or percent
// sign, a year of two digits without a [codable.TimeFormat], a date's serial number and an
// integer that a spreadsheet has rounded to 1.23457E+11 are refused, each with its cause.
//
// # Files as spreadsheets save them
//
// The header is the line, among the first 50, that has most of the type's column names.
// That also tells whether commas, semicolons or tabs separate. Titles above it, a line such
// as "sep=;", Markdown's fences, empty rows and empty cells at the end of a row are passed
// over. Lines end with LF, CRLF or CR, and a line break inside quotes stays as it is.
//
// A row whose values happen to be names does not displace a line of names above it, unless
// it has more cells or an empty line stands between them.
//
// Without names to go by, the table starts on the first line, or after [SkipLines]. Its
// separator is then the one that cuts the first rows evenly.
//
// These are refused, since reading on could give wrong values:
//
//   - a line above the header that is as wide as the table, as in a file that was sorted with
//     its header, unless an empty line follows it
//   - a value beyond the header's last column
//   - a row that is written just as the header is, as where two exports were joined
//   - a last row that seems to hold totals, without [SkipTotals] or [KeepTotals]
//   - text that is neither UTF-8, nor UTF-16 with a byte-order mark, without [Charset]
//   - a stray quote in a quoted cell; 12" pizza is text, and between tabs so is "Blue" Train
//   - an empty file, if the type requires a column
//
// # Writing
//
// The header has the type's columns, and then the further keys of maps and of types with
// EncodeTo, in the order in which rows first have them. Structs are spread over columns
// with dots. A field that is a list or a map is JSON in one cell, and what an any holds is
// spread over columns with dots and indexes. Times are in RFC 3339, and bytes in base64.
//
// A spreadsheet runs a cell that starts with =, +, -, @, a tab or a line break as a formula.
// Such text is written after an apostrophe, which reading removes. Numbers get none. See
// [NoFormulaGuard] and [ForExcel].
//
// A null or a key that a row lacks is a blank cell, which to an any is "", as all its cells
// are text. These give [codable.ErrUnsupported], since they would come back as something else:
//
//   - NaN and infinity, without [codable.FloatFormat]
//   - a nil pointer in a map or with a default, a null in a [codable.Optional], and a pointer to no bytes
//   - a map of strings that lacks a key of another row, without [Columns]
//   - a case of a union that would be read as another, as the string "1" may be as a number; to
//     find that out, rows with a union are read back, which calls their decoding methods
//   - an empty list or map inside an any, and a list there that ends with null
//   - a row that can only be blank, as one of nil pointers to strings is
package csvcodec
