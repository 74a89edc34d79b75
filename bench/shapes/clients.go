package shapes

import (
	"encoding/json"
	"reflect"

	"github.com/gocodable/gocodable/bench/corpus"
)

// The shapes in this file follow the types that API clients declare.

// An instance is made of pointers, as the types of a cloud provider's SDK are.
type instance struct {
	InstanceID       *string        `json:"instanceId,omitempty"`
	ImageID          *string        `json:"imageId,omitempty"`
	InstanceType     *string        `json:"instanceType,omitempty"`
	LaunchIndex      *int64         `json:"launchIndex,omitempty"`
	KeyName          *string        `json:"keyName,omitempty"`
	PrivateDNSName   *string        `json:"privateDnsName,omitempty"`
	PrivateIPAddress *string        `json:"privateIpAddress,omitempty"`
	SubnetID         *string        `json:"subnetId,omitempty"`
	VPCID            *string        `json:"vpcId,omitempty"`
	SourceCheck      *bool          `json:"sourceCheck,omitempty"`
	Optimized        *bool          `json:"optimized,omitempty"`
	HourlyPrice      *float64       `json:"hourlyPrice,omitempty"`
	State            *instanceState `json:"state,omitempty"`
	Placement        *placement     `json:"placement,omitempty"`
	CPUOptions       *cpuOptions    `json:"cpuOptions,omitempty"`
	Volumes          []*volume      `json:"volumes,omitempty"`
	Tags             []*tag         `json:"tags,omitempty"`
	SecurityGroupIDs []*string      `json:"securityGroupIds,omitempty"`
}

type instanceState struct {
	Code *int64  `json:"code,omitempty"`
	Name *string `json:"name,omitempty"`
}

type placement struct {
	AvailabilityZone *string `json:"availabilityZone,omitempty"`
	GroupName        *string `json:"groupName,omitempty"`
	Tenancy          *string `json:"tenancy,omitempty"`
	PartitionNumber  *int64  `json:"partitionNumber,omitempty"`
}

type cpuOptions struct {
	CoreCount      *int32 `json:"coreCount,omitempty"`
	ThreadsPerCore *int32 `json:"threadsPerCore,omitempty"`
}

type volume struct {
	DeviceName          *string `json:"deviceName,omitempty"`
	VolumeID            *string `json:"volumeId,omitempty"`
	Size                *int64  `json:"size,omitempty"`
	Encrypted           *bool   `json:"encrypted,omitempty"`
	KMSKeyID            *string `json:"kmsKeyId,omitempty"`
	DeleteOnTermination *bool   `json:"deleteOnTermination,omitempty"`
}

type tag struct {
	Key   *string `json:"key,omitempty"`
	Value *string `json:"value,omitempty"`
}

func sdk(g generator) corpus.Input {
	return roundTrip("sdk_pointers", list(300, func() *instance { return new(filled[instance](g, 0.85)) }))
}

// A sentTicket has its fields in the order in which a server writes them.
type sentTicket struct {
	ID            int64    `json:"id"`
	URL           string   `json:"url"`
	Number        int      `json:"number"`
	Title         string   `json:"title"`
	State         string   `json:"state"`
	Locked        bool     `json:"locked"`
	Author        string   `json:"author"`
	Labels        []string `json:"labels"`
	Comments      int      `json:"comments"`
	CreatedAt     int64    `json:"created_at"`
	UpdatedAt     int64    `json:"updated_at"`
	Milestone     string   `json:"milestone"`
	Draft         bool     `json:"draft"`
	Body          string   `json:"body"`
	Reactions     int      `json:"reactions"`
	Score         float64  `json:"score"`
	Assignee      string   `json:"assignee"`
	RepositoryURL string   `json:"repository_url"`
}

// A sortedTicket has the same fields as a generator of clients declares them.
type sortedTicket struct {
	Assignee      string   `json:"assignee"`
	Author        string   `json:"author"`
	Body          string   `json:"body"`
	Comments      int      `json:"comments"`
	CreatedAt     int64    `json:"created_at"`
	Draft         bool     `json:"draft"`
	ID            int64    `json:"id"`
	Labels        []string `json:"labels"`
	Locked        bool     `json:"locked"`
	Milestone     string   `json:"milestone"`
	Number        int      `json:"number"`
	Reactions     int      `json:"reactions"`
	RepositoryURL string   `json:"repository_url"`
	Score         float64  `json:"score"`
	State         string   `json:"state"`
	Title         string   `json:"title"`
	URL           string   `json:"url"`
	UpdatedAt     int64    `json:"updated_at"`
}

func alphabetical(g generator) corpus.Input {
	sent := list(500, func() sentTicket { return filled[sentTicket](g, 1) })
	return corpus.NewInput[[]sortedTicket]("alphabetical_fields", must(json.Marshal(sent)))
}

// An event has the fields of every kind of event, so each one uses few of them.
type event struct {
	AccountID     string  `json:"account_id,omitempty"`
	Action        string  `json:"action,omitempty"`
	Anonymous     bool    `json:"anonymous,omitempty"`
	AppVersion    string  `json:"app_version,omitempty"`
	Attempt       int64   `json:"attempt,omitempty"`
	Browser       string  `json:"browser,omitempty"`
	BytesReceived int64   `json:"bytes_received,omitempty"`
	BytesSent     int64   `json:"bytes_sent,omitempty"`
	Cached        bool    `json:"cached,omitempty"`
	Campaign      string  `json:"campaign,omitempty"`
	Category      string  `json:"category,omitempty"`
	Channel       string  `json:"channel,omitempty"`
	City          string  `json:"city,omitempty"`
	Country       string  `json:"country,omitempty"`
	Coupon        string  `json:"coupon,omitempty"`
	Currency      string  `json:"currency,omitempty"`
	Device        string  `json:"device,omitempty"`
	Discount      float64 `json:"discount,omitempty"`
	Duration      int64   `json:"duration,omitempty"`
	ErrorCode     string  `json:"error_code,omitempty"`
	ErrorMessage  string  `json:"error_message,omitempty"`
	Experiment    string  `json:"experiment,omitempty"`
	FirstVisit    bool    `json:"first_visit,omitempty"`
	Host          string  `json:"host,omitempty"`
	HTTPMethod    string  `json:"http_method,omitempty"`
	HTTPStatus    int64   `json:"http_status,omitempty"`
	IPAddress     string  `json:"ip_address,omitempty"`
	Label         string  `json:"label,omitempty"`
	Language      string  `json:"language,omitempty"`
	Latitude      float64 `json:"latitude,omitempty"`
	Longitude     float64 `json:"longitude,omitempty"`
	Medium        string  `json:"medium,omitempty"`
	Mobile        bool    `json:"mobile,omitempty"`
	OrderID       string  `json:"order_id,omitempty"`
	OSName        string  `json:"os_name,omitempty"`
	PageTitle     string  `json:"page_title,omitempty"`
	PageURL       string  `json:"page_url,omitempty"`
	Plan          string  `json:"plan,omitempty"`
	Position      int64   `json:"position,omitempty"`
	Price         float64 `json:"price,omitempty"`
	ProductID     string  `json:"product_id,omitempty"`
	Quantity      int64   `json:"quantity,omitempty"`
	Query         string  `json:"query,omitempty"`
	Referrer      string  `json:"referrer,omitempty"`
	Region        string  `json:"region,omitempty"`
	Revenue       float64 `json:"revenue,omitempty"`
	Sampled       bool    `json:"sampled,omitempty"`
	ScreenHeight  int64   `json:"screen_height,omitempty"`
	ScreenWidth   int64   `json:"screen_width,omitempty"`
	Sequence      int64   `json:"sequence,omitempty"`
	SessionID     string  `json:"session_id,omitempty"`
	SKU           string  `json:"sku,omitempty"`
	Source        string  `json:"source,omitempty"`
	Subscribed    bool    `json:"subscribed,omitempty"`
	TimeZone      string  `json:"time_zone,omitempty"`
	Timestamp     int64   `json:"timestamp,omitempty"`
	TraceID       string  `json:"trace_id,omitempty"`
	UserAgent     string  `json:"user_agent,omitempty"`
	UserID        string  `json:"user_id,omitempty"`
	Variant       string  `json:"variant,omitempty"`
}

func fewOfMany(g generator) corpus.Input {
	return roundTrip("few_of_60_fields", list(1000, func() event { return filled[event](g, 0.1) }))
}

// filled returns a random T, in which each field is set with the given probability.
func filled[T any](g generator, probability float64) (v T) {
	g.fill(reflect.ValueOf(&v).Elem(), probability)
	return v
}

func (g generator) fill(v reflect.Value, probability float64) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			if g.Float64() < probability {
				g.fill(field, probability)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		g.fill(v.Elem(), probability)
	case reflect.Slice:
		length := 1 + g.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		for i := range length {
			g.fill(v.Index(i), probability)
		}
	case reflect.String:
		v.SetString(g.words(1 + g.IntN(4)))
	case reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case reflect.Float64:
		v.SetFloat(float64(g.IntN(1e5)) / 100)
	default:
		v.SetInt(g.Int64N(1 << g.IntN(31)))
	}
}
