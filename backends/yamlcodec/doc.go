// Package yamlcodec reads and writes YAML 1.2 with package codable.
package yamlcodec
