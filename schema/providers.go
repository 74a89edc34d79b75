package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Provider is a service that holds a language model to a schema. Give [Portable] those that
// matter to you, and it passes over the limits of the others.
type Provider string

// The providers.
const (
	// OpenAI's strict mode takes objects that are nested 10 deep, 5,000 properties and 1,000 enum
	// values in all, and no quotation mark in such a value.
	OpenAI Provider = "OpenAI"
	// Anthropic's strict mode takes 16 properties that are optional or have other choices, and keys
	// of up to 64 ASCII letters, digits, underscores, dots and hyphens.
	Anthropic Provider = "Anthropic"
	// Gemini takes every portable schema.
	Gemini Provider = "Gemini"
)

var allProviders = []Provider{OpenAI, Anthropic, Gemini}

// checkLimits returns the error for the first limit of the providers that a portable schema breaks.
func checkLimits(root node, providers []Provider) error {
	var m measures
	m.add(root, 0)
	for _, limit := range []struct {
		provider Provider
		isBroken bool
		text     string
	}{
		{OpenAI, m.levels > 10, fmt.Sprintf("at most 10 levels of objects, and the schema has %d", m.levels)},
		{OpenAI, m.properties > 5000, fmt.Sprintf("at most 5000 properties, and the schema has %d", m.properties)},
		{OpenAI, m.enumValues > 1000, fmt.Sprintf("at most 1000 enum values, and the schema has %d", m.enumValues)},
		{OpenAI, m.valueWithQuote != "", fmt.Sprintf("no quotation mark in an enum's value, and the schema has %s", m.valueWithQuote)},
		{Anthropic, m.withChoices > 16, fmt.Sprintf("at most 16 properties that are optional or unions, and the schema has %d", m.withChoices)},
		{Anthropic, m.unusualKey != "", fmt.Sprintf("only keys that match %v, and the schema has %s", usualKey, m.unusualKey)},
	} {
		if limit.isBroken && slices.Contains(providers, limit.provider) {
			return fmt.Errorf("%s takes %s; change the type, or give schema.Portable only the providers that you use", limit.provider, limit.text)
		}
	}
	return nil
}

var usualKey = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)

// measures are what the providers' limits are about.
type measures struct {
	levels, properties, enumValues int
	// withChoices counts the properties that have an anyOf.
	withChoices int
	// These are examples, and are empty if the schema has none.
	valueWithQuote, unusualKey literal
}

// add measures a part of a portable schema that lies in the given number of objects.
func (m *measures) add(n node, level int) {
	if slices.Contains(n.Types, typeObject) {
		m.levels = max(m.levels, level+1)
	}
	m.properties += len(n.Properties)
	m.enumValues += len(n.Enum)
	for _, v := range n.Enum {
		if strings.Contains(strings.ReplaceAll(string(v), `\\`, ""), `\"`) {
			m.valueWithQuote = v
		}
	}
	for _, p := range n.Properties {
		if p.schema.AnyOf != nil {
			m.withChoices++
		}
		if !usualKey.MatchString(p.name) {
			m.unusualKey = stringLiteral(p.name)
		}
		m.add(p.schema, level+1)
	}
	for _, choice := range n.AnyOf {
		m.add(choice, level)
	}
	if n.Items != nil {
		m.add(*n.Items, level)
	}
}
