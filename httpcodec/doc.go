// Package httpcodec binds a whole HTTP request to one struct, writes answers, and describes
// both in OpenAPI. It works on net/http, under any router.
//
//	type UpdateBook struct {
//		ID     int    `codable:"id,in=path"`
//		DryRun bool   `codable:"dry_run,in=query,optional"`
//		Trace  string `codable:"X-Request-ID,in=header,optional"`
//		Title  string `codable:"title,minlen=1"` // from the body
//	}
//
//	mux.Handle("PUT /books/{id}", httpcodec.Handler(func(ctx context.Context, in UpdateBook) (Book, error) {
//		...
//	}))
//
// The tag option in= names a field's one source: path, query, header, cookie, or body for the
// whole body. The other fields are the members of the body, or of the query if the method has no
// body. The tags of gin, echo and huma say the same, and [codable.ValidatorTags] is on.
//
// The request is decoded once, so defaults, constraints and hooks see all of it, and the faults of
// all its parts come back together. The Source of each is "path", "query", "header", "cookie" or "body".
//
// [Handler] is [Decode], [Write] and [WriteError] around a function. [OpenAPI] describes such
// handlers. The module's docs/http.md is the manual.
package httpcodec
