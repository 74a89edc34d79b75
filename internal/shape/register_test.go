package shape_test

import _ "github.com/gocodable/gocodable/codable" // which registers the public types
