package corpus

import "time"

// Reading is a small message without arrays, as a device would send to a queue.
type Reading struct {
	Device   string  `json:"device"`
	Sequence int64   `json:"sequence"`
	Metric   string  `json:"metric"`
	Value    float64 `json:"value"`
	Unit     string  `json:"unit"`
	Battery  int     `json:"battery"`
	OK       bool    `json:"ok"`
}

// Session is a small API message, where the fixed cost of a call dominates.
type Session struct {
	ID        int64    `json:"id"`
	User      string   `json:"user"`
	Email     string   `json:"email"`
	Active    bool     `json:"active"`
	Scopes    []string `json:"scopes"`
	Quota     float64  `json:"quota"`
	ExpiresIn int      `json:"expires_in"`
}

// Order is an API message of middling size, as a shop would send to a webhook.
type Order struct {
	ID              string            `json:"id"`
	Number          int               `json:"number"`
	Status          string            `json:"status"`
	CreatedAt       time.Time         `json:"created_at"`
	ShippedAt       *time.Time        `json:"shipped_at"`
	Currency        string            `json:"currency"`
	Customer        Customer          `json:"customer"`
	BillingAddress  PostalAddress     `json:"billing_address"`
	ShippingAddress PostalAddress     `json:"shipping_address"`
	Items           []OrderItem       `json:"items"`
	Subtotal        int64             `json:"subtotal"`
	Tax             int64             `json:"tax"`
	Total           int64             `json:"total"`
	Paid            bool              `json:"paid"`
	Note            string            `json:"note,omitempty"`
	Metadata        map[string]string `json:"metadata"`
}

// Customer is who placed an Order.
type Customer struct {
	ID          int64    `json:"id"`
	Name        string   `json:"name"`
	Email       string   `json:"email"`
	Phone       *string  `json:"phone"`
	Verified    bool     `json:"verified"`
	OrdersCount int      `json:"orders_count"`
	Tags        []string `json:"tags"`
}

// PostalAddress is where an Order or its bill goes.
type PostalAddress struct {
	Name       string  `json:"name"`
	Line1      string  `json:"line1"`
	Line2      string  `json:"line2,omitempty"`
	City       string  `json:"city"`
	PostalCode string  `json:"postal_code"`
	Country    string  `json:"country"`
	Latitude   float64 `json:"latitude"`
	Longitude  float64 `json:"longitude"`
}

// OrderItem is one line of an Order. Prices are in cents.
type OrderItem struct {
	Sku       string   `json:"sku"`
	Title     string   `json:"title"`
	Quantity  int      `json:"quantity"`
	UnitPrice int64    `json:"unit_price"`
	TaxRate   float64  `json:"tax_rate"`
	WeightKg  float64  `json:"weight_kg"`
	Gift      bool     `json:"gift"`
	ImageURL  string   `json:"image_url"`
	Options   []string `json:"options,omitempty"`
}
