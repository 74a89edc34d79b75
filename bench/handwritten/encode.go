package handwritten

import (
	"errors"

	"github.com/gocodable/gocodable/codable"
)

// These methods pass scalars by value, as people do. Generated methods pass pointers.

// EncodeTo implements codable.Encodable.
func (s *Source) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("tree", &s.Tree),
		c.Encode("username", s.Username),
	)
}

// EncodeTo implements codable.Encodable.
func (n *SourceNode) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("name", n.Name),
		c.Encode("kids", n.Kids),
		c.Encode("cl_weight", n.CLWeight),
		c.Encode("touches", n.Touches),
		c.Encode("min_t", n.MinT),
		c.Encode("max_t", n.MaxT),
		c.Encode("mean_t", n.MeanT),
	)
}

// EncodeTo implements codable.Encodable.
func (t *Twitter) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("statuses", t.Statuses),
		c.Encode("search_metadata", &t.SearchMetadata),
	)
}

// EncodeTo implements codable.Encodable.
func (s *Search) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("completed_in", s.CompletedIn),
		c.Encode("max_id", s.MaxID),
		c.Encode("max_id_str", s.MaxIDStr),
		c.Encode("next_results", s.NextResults),
		c.Encode("query", s.Query),
		c.Encode("refresh_url", s.RefreshURL),
		c.Encode("count", s.Count),
		c.Encode("since_id", s.SinceID),
		c.Encode("since_id_str", s.SinceIDStr),
	)
}

// EncodeTo implements codable.Encodable.
func (t *Tweet) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("metadata", &t.Metadata),
		c.Encode("created_at", t.CreatedAt),
		c.Encode("id", t.ID),
		c.Encode("id_str", t.IDStr),
		c.Encode("text", t.Text),
		c.Encode("source", t.Source),
		c.Encode("truncated", t.Truncated),
		c.Encode("in_reply_to_status_id", t.InReplyToStatusID),
		c.Encode("in_reply_to_status_id_str", t.InReplyToStatusIDStr),
		c.Encode("in_reply_to_user_id", t.InReplyToUserID),
		c.Encode("in_reply_to_user_id_str", t.InReplyToUserIDStr),
		c.Encode("in_reply_to_screen_name", t.InReplyToScreenName),
		c.Encode("user", &t.User),
		c.Encode("geo", t.Geo),
		c.Encode("coordinates", t.Coordinates),
		c.Encode("place", t.Place),
		c.Encode("contributors", t.Contributors),
		c.EncodeIfPresent("retweeted_status", t.RetweetedStatus),
		c.Encode("retweet_count", t.RetweetCount),
		c.Encode("favorite_count", t.FavoriteCount),
		c.Encode("entities", &t.Entities),
		c.Encode("favorited", t.Favorited),
		c.Encode("retweeted", t.Retweeted),
		c.EncodeIfPresent("possibly_sensitive", t.PossiblySensitive),
		c.Encode("lang", t.Lang),
	)
}

// EncodeTo implements codable.Encodable.
func (m *TweetMetadata) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("result_type", m.ResultType),
		c.Encode("iso_language_code", m.ISOLanguageCode),
	)
}

// EncodeTo implements codable.Encodable.
func (u *User) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("id", u.ID),
		c.Encode("id_str", u.IDStr),
		c.Encode("name", u.Name),
		c.Encode("screen_name", u.ScreenName),
		c.Encode("location", u.Location),
		c.Encode("description", u.Description),
		c.Encode("url", u.URL),
		c.Encode("entities", &u.Entities),
		c.Encode("protected", u.Protected),
		c.Encode("followers_count", u.FollowersCount),
		c.Encode("friends_count", u.FriendsCount),
		c.Encode("listed_count", u.ListedCount),
		c.Encode("created_at", u.CreatedAt),
		c.Encode("favourites_count", u.FavouritesCount),
		c.Encode("utc_offset", u.UTCOffset),
		c.Encode("time_zone", u.TimeZone),
		c.Encode("geo_enabled", u.GeoEnabled),
		c.Encode("verified", u.Verified),
		c.Encode("statuses_count", u.StatusesCount),
		c.Encode("lang", u.Lang),
		c.Encode("contributors_enabled", u.ContributorsEnabled),
		c.Encode("is_translator", u.IsTranslator),
		c.Encode("is_translation_enabled", u.IsTranslationEnabled),
		c.Encode("profile_background_color", u.ProfileBackgroundColor),
		c.Encode("profile_background_image_url", u.ProfileBackgroundImageURL),
		c.Encode("profile_background_image_url_https", u.ProfileBackgroundImageURLHTTPS),
		c.Encode("profile_background_tile", u.ProfileBackgroundTile),
		c.Encode("profile_image_url", u.ProfileImageURL),
		c.Encode("profile_image_url_https", u.ProfileImageURLHTTPS),
		encodeUnlessZero(c, "profile_banner_url", u.ProfileBannerURL),
		c.Encode("profile_link_color", u.ProfileLinkColor),
		c.Encode("profile_sidebar_border_color", u.ProfileSidebarBorderColor),
		c.Encode("profile_sidebar_fill_color", u.ProfileSidebarFillColor),
		c.Encode("profile_text_color", u.ProfileTextColor),
		c.Encode("profile_use_background_image", u.ProfileUseBackgroundImage),
		c.Encode("default_profile", u.DefaultProfile),
		c.Encode("default_profile_image", u.DefaultProfileImage),
		c.Encode("following", u.Following),
		c.Encode("follow_request_sent", u.FollowRequestSent),
		c.Encode("notifications", u.Notifications),
	)
}

// EncodeTo implements codable.Encodable.
func (e *UserEntities) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.EncodeIfPresent("url", e.URL),
		c.Encode("description", &e.Description),
	)
}

// EncodeTo implements codable.Encodable.
func (l *Links) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return c.Encode("urls", l.URLs)
}

// EncodeTo implements codable.Encodable.
func (l *Link) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("url", l.URL),
		c.Encode("expanded_url", l.ExpandedURL),
		c.Encode("display_url", l.DisplayURL),
		c.Encode("indices", l.Indices),
	)
}

// EncodeTo implements codable.Encodable.
func (e *TweetEntities) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("hashtags", e.Hashtags),
		c.Encode("symbols", e.Symbols),
		c.Encode("urls", e.URLs),
		c.Encode("user_mentions", e.UserMentions),
		c.EncodeIfPresent("media", e.Media),
	)
}

// EncodeTo implements codable.Encodable.
func (h *Hashtag) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("text", h.Text),
		c.Encode("indices", h.Indices),
	)
}

// EncodeTo implements codable.Encodable.
func (m *Mention) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("screen_name", m.ScreenName),
		c.Encode("name", m.Name),
		c.Encode("id", m.ID),
		c.Encode("id_str", m.IDStr),
		c.Encode("indices", m.Indices),
	)
}

// EncodeTo implements codable.Encodable.
func (m *Media) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("id", m.ID),
		c.Encode("id_str", m.IDStr),
		c.Encode("indices", m.Indices),
		c.Encode("media_url", m.MediaURL),
		c.Encode("media_url_https", m.MediaURLHTTPS),
		c.Encode("url", m.URL),
		c.Encode("display_url", m.DisplayURL),
		c.Encode("expanded_url", m.ExpandedURL),
		c.Encode("type", m.Type),
		c.Encode("sizes", &m.Sizes),
		encodeUnlessZero(c, "source_status_id", m.SourceStatusID),
		encodeUnlessZero(c, "source_status_id_str", m.SourceStatusIDStr),
	)
}

// EncodeTo implements codable.Encodable.
func (s *MediaSizes) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("medium", &s.Medium),
		c.Encode("small", &s.Small),
		c.Encode("thumb", &s.Thumb),
		c.Encode("large", &s.Large),
	)
}

// EncodeTo implements codable.Encodable.
func (s *MediaSize) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("w", s.W),
		c.Encode("h", s.H),
		c.Encode("resize", s.Resize),
	)
}

func encodeUnlessZero[T comparable](c codable.KeyedEncodingContainer, key string, v T) error {
	var zero T
	if v == zero {
		return nil
	}
	return c.Encode(key, v)
}
