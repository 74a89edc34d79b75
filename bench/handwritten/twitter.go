package handwritten

import (
	"errors"

	"github.com/gocodable/gocodable/codable"
)

// Twitter is the twin of corpus.Twitter.
type Twitter struct {
	Statuses       []Tweet
	SearchMetadata Search
}

// DecodeFrom implements codable.Decodable.
func (t *Twitter) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("statuses", &t.Statuses),
		c.Decode("search_metadata", &t.SearchMetadata),
	)
}

// Search is the twin of corpus.Search.
type Search struct {
	CompletedIn float64
	MaxID       int64
	MaxIDStr    string
	NextResults string
	Query       string
	RefreshURL  string
	Count       int
	SinceID     int64
	SinceIDStr  string
}

// DecodeFrom implements codable.Decodable.
func (s *Search) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("completed_in", &s.CompletedIn),
		c.Decode("max_id", &s.MaxID),
		c.Decode("max_id_str", &s.MaxIDStr),
		c.Decode("next_results", &s.NextResults),
		c.Decode("query", &s.Query),
		c.Decode("refresh_url", &s.RefreshURL),
		c.Decode("count", &s.Count),
		c.Decode("since_id", &s.SinceID),
		c.Decode("since_id_str", &s.SinceIDStr),
	)
}

// Tweet is the twin of corpus.Tweet.
type Tweet struct {
	Metadata             TweetMetadata
	CreatedAt            string
	ID                   int64
	IDStr                string
	Text                 string
	Source               string
	Truncated            bool
	InReplyToStatusID    *int64
	InReplyToStatusIDStr *string
	InReplyToUserID      *int64
	InReplyToUserIDStr   *string
	InReplyToScreenName  *string
	User                 User
	Geo                  any
	Coordinates          any
	Place                any
	Contributors         any
	RetweetedStatus      *Tweet
	RetweetCount         int
	FavoriteCount        int
	Entities             TweetEntities
	Favorited            bool
	Retweeted            bool
	PossiblySensitive    *bool
	Lang                 string
}

// DecodeFrom implements codable.Decodable.
func (t *Tweet) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("metadata", &t.Metadata),
		c.Decode("created_at", &t.CreatedAt),
		c.Decode("id", &t.ID),
		c.Decode("id_str", &t.IDStr),
		c.Decode("text", &t.Text),
		c.Decode("source", &t.Source),
		c.Decode("truncated", &t.Truncated),
		c.Decode("in_reply_to_status_id", &t.InReplyToStatusID),
		c.Decode("in_reply_to_status_id_str", &t.InReplyToStatusIDStr),
		c.Decode("in_reply_to_user_id", &t.InReplyToUserID),
		c.Decode("in_reply_to_user_id_str", &t.InReplyToUserIDStr),
		c.Decode("in_reply_to_screen_name", &t.InReplyToScreenName),
		c.Decode("user", &t.User),
		c.Decode("geo", &t.Geo),
		c.Decode("coordinates", &t.Coordinates),
		c.Decode("place", &t.Place),
		c.Decode("contributors", &t.Contributors),
		c.DecodeIfPresent("retweeted_status", &t.RetweetedStatus),
		c.Decode("retweet_count", &t.RetweetCount),
		c.Decode("favorite_count", &t.FavoriteCount),
		c.Decode("entities", &t.Entities),
		c.Decode("favorited", &t.Favorited),
		c.Decode("retweeted", &t.Retweeted),
		c.DecodeIfPresent("possibly_sensitive", &t.PossiblySensitive),
		c.Decode("lang", &t.Lang),
	)
}

// TweetMetadata is the twin of corpus.TweetMetadata.
type TweetMetadata struct {
	ResultType      string
	ISOLanguageCode string
}

// DecodeFrom implements codable.Decodable.
func (m *TweetMetadata) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("result_type", &m.ResultType),
		c.Decode("iso_language_code", &m.ISOLanguageCode),
	)
}

// User is the twin of corpus.User.
type User struct {
	ID                             int64
	IDStr                          string
	Name                           string
	ScreenName                     string
	Location                       string
	Description                    string
	URL                            *string
	Entities                       UserEntities
	Protected                      bool
	FollowersCount                 int
	FriendsCount                   int
	ListedCount                    int
	CreatedAt                      string
	FavouritesCount                int
	UTCOffset                      *int
	TimeZone                       *string
	GeoEnabled                     bool
	Verified                       bool
	StatusesCount                  int
	Lang                           string
	ContributorsEnabled            bool
	IsTranslator                   bool
	IsTranslationEnabled           bool
	ProfileBackgroundColor         string
	ProfileBackgroundImageURL      string
	ProfileBackgroundImageURLHTTPS string
	ProfileBackgroundTile          bool
	ProfileImageURL                string
	ProfileImageURLHTTPS           string
	ProfileBannerURL               string
	ProfileLinkColor               string
	ProfileSidebarBorderColor      string
	ProfileSidebarFillColor        string
	ProfileTextColor               string
	ProfileUseBackgroundImage      bool
	DefaultProfile                 bool
	DefaultProfileImage            bool
	Following                      bool
	FollowRequestSent              bool
	Notifications                  bool
}

// DecodeFrom implements codable.Decodable.
func (u *User) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("id", &u.ID),
		c.Decode("id_str", &u.IDStr),
		c.Decode("name", &u.Name),
		c.Decode("screen_name", &u.ScreenName),
		c.Decode("location", &u.Location),
		c.Decode("description", &u.Description),
		c.Decode("url", &u.URL),
		c.Decode("entities", &u.Entities),
		c.Decode("protected", &u.Protected),
		c.Decode("followers_count", &u.FollowersCount),
		c.Decode("friends_count", &u.FriendsCount),
		c.Decode("listed_count", &u.ListedCount),
		c.Decode("created_at", &u.CreatedAt),
		c.Decode("favourites_count", &u.FavouritesCount),
		c.Decode("utc_offset", &u.UTCOffset),
		c.Decode("time_zone", &u.TimeZone),
		c.Decode("geo_enabled", &u.GeoEnabled),
		c.Decode("verified", &u.Verified),
		c.Decode("statuses_count", &u.StatusesCount),
		c.Decode("lang", &u.Lang),
		c.Decode("contributors_enabled", &u.ContributorsEnabled),
		c.Decode("is_translator", &u.IsTranslator),
		c.Decode("is_translation_enabled", &u.IsTranslationEnabled),
		c.Decode("profile_background_color", &u.ProfileBackgroundColor),
		c.Decode("profile_background_image_url", &u.ProfileBackgroundImageURL),
		c.Decode("profile_background_image_url_https", &u.ProfileBackgroundImageURLHTTPS),
		c.Decode("profile_background_tile", &u.ProfileBackgroundTile),
		c.Decode("profile_image_url", &u.ProfileImageURL),
		c.Decode("profile_image_url_https", &u.ProfileImageURLHTTPS),
		c.DecodeIfPresent("profile_banner_url", &u.ProfileBannerURL),
		c.Decode("profile_link_color", &u.ProfileLinkColor),
		c.Decode("profile_sidebar_border_color", &u.ProfileSidebarBorderColor),
		c.Decode("profile_sidebar_fill_color", &u.ProfileSidebarFillColor),
		c.Decode("profile_text_color", &u.ProfileTextColor),
		c.Decode("profile_use_background_image", &u.ProfileUseBackgroundImage),
		c.Decode("default_profile", &u.DefaultProfile),
		c.Decode("default_profile_image", &u.DefaultProfileImage),
		c.Decode("following", &u.Following),
		c.Decode("follow_request_sent", &u.FollowRequestSent),
		c.Decode("notifications", &u.Notifications),
	)
}

// UserEntities is the twin of corpus.UserEntities.
type UserEntities struct {
	URL         *Links
	Description Links
}

// DecodeFrom implements codable.Decodable.
func (e *UserEntities) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.DecodeIfPresent("url", &e.URL),
		c.Decode("description", &e.Description),
	)
}

// Links is the twin of corpus.Links.
type Links struct {
	URLs []Link
}

// DecodeFrom implements codable.Decodable.
func (l *Links) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return c.Decode("urls", &l.URLs)
}

// Link is the twin of corpus.Link.
type Link struct {
	URL         string
	ExpandedURL string
	DisplayURL  string
	Indices     [2]int
}

// DecodeFrom implements codable.Decodable.
func (l *Link) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("url", &l.URL),
		c.Decode("expanded_url", &l.ExpandedURL),
		c.Decode("display_url", &l.DisplayURL),
		c.Decode("indices", &l.Indices),
	)
}

// TweetEntities is the twin of corpus.TweetEntities.
type TweetEntities struct {
	Hashtags     []Hashtag
	Symbols      []Hashtag
	URLs         []Link
	UserMentions []Mention
	Media        []Media
}

// DecodeFrom implements codable.Decodable.
func (e *TweetEntities) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("hashtags", &e.Hashtags),
		c.Decode("symbols", &e.Symbols),
		c.Decode("urls", &e.URLs),
		c.Decode("user_mentions", &e.UserMentions),
		c.DecodeIfPresent("media", &e.Media),
	)
}

// Hashtag is the twin of corpus.Hashtag.
type Hashtag struct {
	Text    string
	Indices [2]int
}

// DecodeFrom implements codable.Decodable.
func (h *Hashtag) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("text", &h.Text),
		c.Decode("indices", &h.Indices),
	)
}

// Mention is the twin of corpus.Mention.
type Mention struct {
	ScreenName string
	Name       string
	ID         int64
	IDStr      string
	Indices    [2]int
}

// DecodeFrom implements codable.Decodable.
func (m *Mention) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("screen_name", &m.ScreenName),
		c.Decode("name", &m.Name),
		c.Decode("id", &m.ID),
		c.Decode("id_str", &m.IDStr),
		c.Decode("indices", &m.Indices),
	)
}

// Media is the twin of corpus.Media.
type Media struct {
	ID                int64
	IDStr             string
	Indices           [2]int
	MediaURL          string
	MediaURLHTTPS     string
	URL               string
	DisplayURL        string
	ExpandedURL       string
	Type              string
	Sizes             MediaSizes
	SourceStatusID    int64
	SourceStatusIDStr string
}

// DecodeFrom implements codable.Decodable.
func (m *Media) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("id", &m.ID),
		c.Decode("id_str", &m.IDStr),
		c.Decode("indices", &m.Indices),
		c.Decode("media_url", &m.MediaURL),
		c.Decode("media_url_https", &m.MediaURLHTTPS),
		c.Decode("url", &m.URL),
		c.Decode("display_url", &m.DisplayURL),
		c.Decode("expanded_url", &m.ExpandedURL),
		c.Decode("type", &m.Type),
		c.Decode("sizes", &m.Sizes),
		c.DecodeIfPresent("source_status_id", &m.SourceStatusID),
		c.DecodeIfPresent("source_status_id_str", &m.SourceStatusIDStr),
	)
}

// MediaSizes is the twin of corpus.MediaSizes.
type MediaSizes struct {
	Medium MediaSize
	Small  MediaSize
	Thumb  MediaSize
	Large  MediaSize
}

// DecodeFrom implements codable.Decodable.
func (s *MediaSizes) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("medium", &s.Medium),
		c.Decode("small", &s.Small),
		c.Decode("thumb", &s.Thumb),
		c.Decode("large", &s.Large),
	)
}

// MediaSize is the twin of corpus.MediaSize.
type MediaSize struct {
	W      int
	H      int
	Resize string
}

// DecodeFrom implements codable.Decodable.
func (s *MediaSize) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("w", &s.W),
		c.Decode("h", &s.H),
		c.Decode("resize", &s.Resize),
	)
}
