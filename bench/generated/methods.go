package generated

import (
	"errors"

	"github.com/gocodable/gocodable/codable"
)

// The keys of Source.
const (
	sourceKeyTree     = "tree"
	sourceKeyUsername = "username"
)

// DecodeFrom implements [codable.Decodable].
func (v *Source) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(sourceKeyTree, &v.Tree),
		c.Decode(sourceKeyUsername, &v.Username),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Source) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(sourceKeyTree, &v.Tree),
		c.Encode(sourceKeyUsername, &v.Username),
	)
}

// The keys of SourceNode.
const (
	sourceNodeKeyName     = "name"
	sourceNodeKeyKids     = "kids"
	sourceNodeKeyCLWeight = "cl_weight"
	sourceNodeKeyTouches  = "touches"
	sourceNodeKeyMinT     = "min_t"
	sourceNodeKeyMaxT     = "max_t"
	sourceNodeKeyMeanT    = "mean_t"
)

// DecodeFrom implements [codable.Decodable].
func (v *SourceNode) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(sourceNodeKeyName, &v.Name),
		c.Decode(sourceNodeKeyKids, &v.Kids),
		c.Decode(sourceNodeKeyCLWeight, &v.CLWeight),
		c.Decode(sourceNodeKeyTouches, &v.Touches),
		c.Decode(sourceNodeKeyMinT, &v.MinT),
		c.Decode(sourceNodeKeyMaxT, &v.MaxT),
		c.Decode(sourceNodeKeyMeanT, &v.MeanT),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *SourceNode) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(sourceNodeKeyName, &v.Name),
		c.Encode(sourceNodeKeyKids, &v.Kids),
		c.Encode(sourceNodeKeyCLWeight, &v.CLWeight),
		c.Encode(sourceNodeKeyTouches, &v.Touches),
		c.Encode(sourceNodeKeyMinT, &v.MinT),
		c.Encode(sourceNodeKeyMaxT, &v.MaxT),
		c.Encode(sourceNodeKeyMeanT, &v.MeanT),
	)
}

// The keys of Twitter.
const (
	twitterKeyStatuses       = "statuses"
	twitterKeySearchMetadata = "search_metadata"
)

// DecodeFrom implements [codable.Decodable].
func (v *Twitter) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(twitterKeyStatuses, &v.Statuses),
		c.Decode(twitterKeySearchMetadata, &v.SearchMetadata),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Twitter) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(twitterKeyStatuses, &v.Statuses),
		c.Encode(twitterKeySearchMetadata, &v.SearchMetadata),
	)
}

// The keys of Search.
const (
	searchKeyCompletedIn = "completed_in"
	searchKeyMaxID       = "max_id"
	searchKeyMaxIDStr    = "max_id_str"
	searchKeyNextResults = "next_results"
	searchKeyQuery       = "query"
	searchKeyRefreshURL  = "refresh_url"
	searchKeyCount       = "count"
	searchKeySinceID     = "since_id"
	searchKeySinceIDStr  = "since_id_str"
)

// DecodeFrom implements [codable.Decodable].
func (v *Search) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(searchKeyCompletedIn, &v.CompletedIn),
		c.Decode(searchKeyMaxID, &v.MaxID),
		c.Decode(searchKeyMaxIDStr, &v.MaxIDStr),
		c.Decode(searchKeyNextResults, &v.NextResults),
		c.Decode(searchKeyQuery, &v.Query),
		c.Decode(searchKeyRefreshURL, &v.RefreshURL),
		c.Decode(searchKeyCount, &v.Count),
		c.Decode(searchKeySinceID, &v.SinceID),
		c.Decode(searchKeySinceIDStr, &v.SinceIDStr),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Search) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(searchKeyCompletedIn, &v.CompletedIn),
		c.Encode(searchKeyMaxID, &v.MaxID),
		c.Encode(searchKeyMaxIDStr, &v.MaxIDStr),
		c.Encode(searchKeyNextResults, &v.NextResults),
		c.Encode(searchKeyQuery, &v.Query),
		c.Encode(searchKeyRefreshURL, &v.RefreshURL),
		c.Encode(searchKeyCount, &v.Count),
		c.Encode(searchKeySinceID, &v.SinceID),
		c.Encode(searchKeySinceIDStr, &v.SinceIDStr),
	)
}

// The keys of Tweet.
const (
	tweetKeyMetadata             = "metadata"
	tweetKeyCreatedAt            = "created_at"
	tweetKeyID                   = "id"
	tweetKeyIDStr                = "id_str"
	tweetKeyText                 = "text"
	tweetKeySource               = "source"
	tweetKeyTruncated            = "truncated"
	tweetKeyInReplyToStatusID    = "in_reply_to_status_id"
	tweetKeyInReplyToStatusIDStr = "in_reply_to_status_id_str"
	tweetKeyInReplyToUserID      = "in_reply_to_user_id"
	tweetKeyInReplyToUserIDStr   = "in_reply_to_user_id_str"
	tweetKeyInReplyToScreenName  = "in_reply_to_screen_name"
	tweetKeyUser                 = "user"
	tweetKeyGeo                  = "geo"
	tweetKeyCoordinates          = "coordinates"
	tweetKeyPlace                = "place"
	tweetKeyContributors         = "contributors"
	tweetKeyRetweetedStatus      = "retweeted_status"
	tweetKeyRetweetCount         = "retweet_count"
	tweetKeyFavoriteCount        = "favorite_count"
	tweetKeyEntities             = "entities"
	tweetKeyFavorited            = "favorited"
	tweetKeyRetweeted            = "retweeted"
	tweetKeyPossiblySensitive    = "possibly_sensitive"
	tweetKeyLang                 = "lang"
)

// DecodeFrom implements [codable.Decodable].
func (v *Tweet) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(tweetKeyMetadata, &v.Metadata),
		c.Decode(tweetKeyCreatedAt, &v.CreatedAt),
		c.Decode(tweetKeyID, &v.ID),
		c.Decode(tweetKeyIDStr, &v.IDStr),
		c.Decode(tweetKeyText, &v.Text),
		c.Decode(tweetKeySource, &v.Source),
		c.Decode(tweetKeyTruncated, &v.Truncated),
		c.Decode(tweetKeyInReplyToStatusID, &v.InReplyToStatusID),
		c.Decode(tweetKeyInReplyToStatusIDStr, &v.InReplyToStatusIDStr),
		c.Decode(tweetKeyInReplyToUserID, &v.InReplyToUserID),
		c.Decode(tweetKeyInReplyToUserIDStr, &v.InReplyToUserIDStr),
		c.Decode(tweetKeyInReplyToScreenName, &v.InReplyToScreenName),
		c.Decode(tweetKeyUser, &v.User),
		c.Decode(tweetKeyGeo, &v.Geo),
		c.Decode(tweetKeyCoordinates, &v.Coordinates),
		c.Decode(tweetKeyPlace, &v.Place),
		c.Decode(tweetKeyContributors, &v.Contributors),
		c.Decode(tweetKeyRetweetedStatus, &v.RetweetedStatus),
		c.Decode(tweetKeyRetweetCount, &v.RetweetCount),
		c.Decode(tweetKeyFavoriteCount, &v.FavoriteCount),
		c.Decode(tweetKeyEntities, &v.Entities),
		c.Decode(tweetKeyFavorited, &v.Favorited),
		c.Decode(tweetKeyRetweeted, &v.Retweeted),
		c.Decode(tweetKeyPossiblySensitive, &v.PossiblySensitive),
		c.Decode(tweetKeyLang, &v.Lang),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Tweet) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(tweetKeyMetadata, &v.Metadata),
		c.Encode(tweetKeyCreatedAt, &v.CreatedAt),
		c.Encode(tweetKeyID, &v.ID),
		c.Encode(tweetKeyIDStr, &v.IDStr),
		c.Encode(tweetKeyText, &v.Text),
		c.Encode(tweetKeySource, &v.Source),
		c.Encode(tweetKeyTruncated, &v.Truncated),
		c.Encode(tweetKeyInReplyToStatusID, &v.InReplyToStatusID),
		c.Encode(tweetKeyInReplyToStatusIDStr, &v.InReplyToStatusIDStr),
		c.Encode(tweetKeyInReplyToUserID, &v.InReplyToUserID),
		c.Encode(tweetKeyInReplyToUserIDStr, &v.InReplyToUserIDStr),
		c.Encode(tweetKeyInReplyToScreenName, &v.InReplyToScreenName),
		c.Encode(tweetKeyUser, &v.User),
		c.Encode(tweetKeyGeo, &v.Geo),
		c.Encode(tweetKeyCoordinates, &v.Coordinates),
		c.Encode(tweetKeyPlace, &v.Place),
		c.Encode(tweetKeyContributors, &v.Contributors),
		c.Encode(tweetKeyRetweetedStatus, &v.RetweetedStatus),
		c.Encode(tweetKeyRetweetCount, &v.RetweetCount),
		c.Encode(tweetKeyFavoriteCount, &v.FavoriteCount),
		c.Encode(tweetKeyEntities, &v.Entities),
		c.Encode(tweetKeyFavorited, &v.Favorited),
		c.Encode(tweetKeyRetweeted, &v.Retweeted),
		c.Encode(tweetKeyPossiblySensitive, &v.PossiblySensitive),
		c.Encode(tweetKeyLang, &v.Lang),
	)
}

// The keys of TweetMetadata.
const (
	tweetMetadataKeyResultType      = "result_type"
	tweetMetadataKeyISOLanguageCode = "iso_language_code"
)

// DecodeFrom implements [codable.Decodable].
func (v *TweetMetadata) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(tweetMetadataKeyResultType, &v.ResultType),
		c.Decode(tweetMetadataKeyISOLanguageCode, &v.ISOLanguageCode),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *TweetMetadata) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(tweetMetadataKeyResultType, &v.ResultType),
		c.Encode(tweetMetadataKeyISOLanguageCode, &v.ISOLanguageCode),
	)
}

// The keys of User.
const (
	userKeyID                             = "id"
	userKeyIDStr                          = "id_str"
	userKeyName                           = "name"
	userKeyScreenName                     = "screen_name"
	userKeyLocation                       = "location"
	userKeyDescription                    = "description"
	userKeyURL                            = "url"
	userKeyEntities                       = "entities"
	userKeyProtected                      = "protected"
	userKeyFollowersCount                 = "followers_count"
	userKeyFriendsCount                   = "friends_count"
	userKeyListedCount                    = "listed_count"
	userKeyCreatedAt                      = "created_at"
	userKeyFavouritesCount                = "favourites_count"
	userKeyUTCOffset                      = "utc_offset"
	userKeyTimeZone                       = "time_zone"
	userKeyGeoEnabled                     = "geo_enabled"
	userKeyVerified                       = "verified"
	userKeyStatusesCount                  = "statuses_count"
	userKeyLang                           = "lang"
	userKeyContributorsEnabled            = "contributors_enabled"
	userKeyIsTranslator                   = "is_translator"
	userKeyIsTranslationEnabled           = "is_translation_enabled"
	userKeyProfileBackgroundColor         = "profile_background_color"
	userKeyProfileBackgroundImageURL      = "profile_background_image_url"
	userKeyProfileBackgroundImageURLHTTPS = "profile_background_image_url_https"
	userKeyProfileBackgroundTile          = "profile_background_tile"
	userKeyProfileImageURL                = "profile_image_url"
	userKeyProfileImageURLHTTPS           = "profile_image_url_https"
	userKeyProfileBannerURL               = "profile_banner_url"
	userKeyProfileLinkColor               = "profile_link_color"
	userKeyProfileSidebarBorderColor      = "profile_sidebar_border_color"
	userKeyProfileSidebarFillColor        = "profile_sidebar_fill_color"
	userKeyProfileTextColor               = "profile_text_color"
	userKeyProfileUseBackgroundImage      = "profile_use_background_image"
	userKeyDefaultProfile                 = "default_profile"
	userKeyDefaultProfileImage            = "default_profile_image"
	userKeyFollowing                      = "following"
	userKeyFollowRequestSent              = "follow_request_sent"
	userKeyNotifications                  = "notifications"
)

// DecodeFrom implements [codable.Decodable].
func (v *User) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(userKeyID, &v.ID),
		c.Decode(userKeyIDStr, &v.IDStr),
		c.Decode(userKeyName, &v.Name),
		c.Decode(userKeyScreenName, &v.ScreenName),
		c.Decode(userKeyLocation, &v.Location),
		c.Decode(userKeyDescription, &v.Description),
		c.Decode(userKeyURL, &v.URL),
		c.Decode(userKeyEntities, &v.Entities),
		c.Decode(userKeyProtected, &v.Protected),
		c.Decode(userKeyFollowersCount, &v.FollowersCount),
		c.Decode(userKeyFriendsCount, &v.FriendsCount),
		c.Decode(userKeyListedCount, &v.ListedCount),
		c.Decode(userKeyCreatedAt, &v.CreatedAt),
		c.Decode(userKeyFavouritesCount, &v.FavouritesCount),
		c.Decode(userKeyUTCOffset, &v.UTCOffset),
		c.Decode(userKeyTimeZone, &v.TimeZone),
		c.Decode(userKeyGeoEnabled, &v.GeoEnabled),
		c.Decode(userKeyVerified, &v.Verified),
		c.Decode(userKeyStatusesCount, &v.StatusesCount),
		c.Decode(userKeyLang, &v.Lang),
		c.Decode(userKeyContributorsEnabled, &v.ContributorsEnabled),
		c.Decode(userKeyIsTranslator, &v.IsTranslator),
		c.Decode(userKeyIsTranslationEnabled, &v.IsTranslationEnabled),
		c.Decode(userKeyProfileBackgroundColor, &v.ProfileBackgroundColor),
		c.Decode(userKeyProfileBackgroundImageURL, &v.ProfileBackgroundImageURL),
		c.Decode(userKeyProfileBackgroundImageURLHTTPS, &v.ProfileBackgroundImageURLHTTPS),
		c.Decode(userKeyProfileBackgroundTile, &v.ProfileBackgroundTile),
		c.Decode(userKeyProfileImageURL, &v.ProfileImageURL),
		c.Decode(userKeyProfileImageURLHTTPS, &v.ProfileImageURLHTTPS),
		c.Decode(userKeyProfileBannerURL, &v.ProfileBannerURL),
		c.Decode(userKeyProfileLinkColor, &v.ProfileLinkColor),
		c.Decode(userKeyProfileSidebarBorderColor, &v.ProfileSidebarBorderColor),
		c.Decode(userKeyProfileSidebarFillColor, &v.ProfileSidebarFillColor),
		c.Decode(userKeyProfileTextColor, &v.ProfileTextColor),
		c.Decode(userKeyProfileUseBackgroundImage, &v.ProfileUseBackgroundImage),
		c.Decode(userKeyDefaultProfile, &v.DefaultProfile),
		c.Decode(userKeyDefaultProfileImage, &v.DefaultProfileImage),
		c.Decode(userKeyFollowing, &v.Following),
		c.Decode(userKeyFollowRequestSent, &v.FollowRequestSent),
		c.Decode(userKeyNotifications, &v.Notifications),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *User) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(userKeyID, &v.ID),
		c.Encode(userKeyIDStr, &v.IDStr),
		c.Encode(userKeyName, &v.Name),
		c.Encode(userKeyScreenName, &v.ScreenName),
		c.Encode(userKeyLocation, &v.Location),
		c.Encode(userKeyDescription, &v.Description),
		c.Encode(userKeyURL, &v.URL),
		c.Encode(userKeyEntities, &v.Entities),
		c.Encode(userKeyProtected, &v.Protected),
		c.Encode(userKeyFollowersCount, &v.FollowersCount),
		c.Encode(userKeyFriendsCount, &v.FriendsCount),
		c.Encode(userKeyListedCount, &v.ListedCount),
		c.Encode(userKeyCreatedAt, &v.CreatedAt),
		c.Encode(userKeyFavouritesCount, &v.FavouritesCount),
		c.Encode(userKeyUTCOffset, &v.UTCOffset),
		c.Encode(userKeyTimeZone, &v.TimeZone),
		c.Encode(userKeyGeoEnabled, &v.GeoEnabled),
		c.Encode(userKeyVerified, &v.Verified),
		c.Encode(userKeyStatusesCount, &v.StatusesCount),
		c.Encode(userKeyLang, &v.Lang),
		c.Encode(userKeyContributorsEnabled, &v.ContributorsEnabled),
		c.Encode(userKeyIsTranslator, &v.IsTranslator),
		c.Encode(userKeyIsTranslationEnabled, &v.IsTranslationEnabled),
		c.Encode(userKeyProfileBackgroundColor, &v.ProfileBackgroundColor),
		c.Encode(userKeyProfileBackgroundImageURL, &v.ProfileBackgroundImageURL),
		c.Encode(userKeyProfileBackgroundImageURLHTTPS, &v.ProfileBackgroundImageURLHTTPS),
		c.Encode(userKeyProfileBackgroundTile, &v.ProfileBackgroundTile),
		c.Encode(userKeyProfileImageURL, &v.ProfileImageURL),
		c.Encode(userKeyProfileImageURLHTTPS, &v.ProfileImageURLHTTPS),
		c.Encode(userKeyProfileBannerURL, &v.ProfileBannerURL),
		c.Encode(userKeyProfileLinkColor, &v.ProfileLinkColor),
		c.Encode(userKeyProfileSidebarBorderColor, &v.ProfileSidebarBorderColor),
		c.Encode(userKeyProfileSidebarFillColor, &v.ProfileSidebarFillColor),
		c.Encode(userKeyProfileTextColor, &v.ProfileTextColor),
		c.Encode(userKeyProfileUseBackgroundImage, &v.ProfileUseBackgroundImage),
		c.Encode(userKeyDefaultProfile, &v.DefaultProfile),
		c.Encode(userKeyDefaultProfileImage, &v.DefaultProfileImage),
		c.Encode(userKeyFollowing, &v.Following),
		c.Encode(userKeyFollowRequestSent, &v.FollowRequestSent),
		c.Encode(userKeyNotifications, &v.Notifications),
	)
}

// The keys of UserEntities.
const (
	userEntitiesKeyURL         = "url"
	userEntitiesKeyDescription = "description"
)

// DecodeFrom implements [codable.Decodable].
func (v *UserEntities) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(userEntitiesKeyURL, &v.URL),
		c.Decode(userEntitiesKeyDescription, &v.Description),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *UserEntities) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(userEntitiesKeyURL, &v.URL),
		c.Encode(userEntitiesKeyDescription, &v.Description),
	)
}

// The keys of Links.
const (
	linksKeyURLs = "urls"
)

// DecodeFrom implements [codable.Decodable].
func (v *Links) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(linksKeyURLs, &v.URLs),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Links) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(linksKeyURLs, &v.URLs),
	)
}

// The keys of Link.
const (
	linkKeyURL         = "url"
	linkKeyExpandedURL = "expanded_url"
	linkKeyDisplayURL  = "display_url"
	linkKeyIndices     = "indices"
)

// DecodeFrom implements [codable.Decodable].
func (v *Link) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(linkKeyURL, &v.URL),
		c.Decode(linkKeyExpandedURL, &v.ExpandedURL),
		c.Decode(linkKeyDisplayURL, &v.DisplayURL),
		c.Decode(linkKeyIndices, &v.Indices),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Link) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(linkKeyURL, &v.URL),
		c.Encode(linkKeyExpandedURL, &v.ExpandedURL),
		c.Encode(linkKeyDisplayURL, &v.DisplayURL),
		c.Encode(linkKeyIndices, &v.Indices),
	)
}

// The keys of TweetEntities.
const (
	tweetEntitiesKeyHashtags     = "hashtags"
	tweetEntitiesKeySymbols      = "symbols"
	tweetEntitiesKeyURLs         = "urls"
	tweetEntitiesKeyUserMentions = "user_mentions"
	tweetEntitiesKeyMedia        = "media"
)

// DecodeFrom implements [codable.Decodable].
func (v *TweetEntities) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(tweetEntitiesKeyHashtags, &v.Hashtags),
		c.Decode(tweetEntitiesKeySymbols, &v.Symbols),
		c.Decode(tweetEntitiesKeyURLs, &v.URLs),
		c.Decode(tweetEntitiesKeyUserMentions, &v.UserMentions),
		c.Decode(tweetEntitiesKeyMedia, &v.Media),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *TweetEntities) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(tweetEntitiesKeyHashtags, &v.Hashtags),
		c.Encode(tweetEntitiesKeySymbols, &v.Symbols),
		c.Encode(tweetEntitiesKeyURLs, &v.URLs),
		c.Encode(tweetEntitiesKeyUserMentions, &v.UserMentions),
		c.Encode(tweetEntitiesKeyMedia, &v.Media),
	)
}

// The keys of Hashtag.
const (
	hashtagKeyText    = "text"
	hashtagKeyIndices = "indices"
)

// DecodeFrom implements [codable.Decodable].
func (v *Hashtag) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(hashtagKeyText, &v.Text),
		c.Decode(hashtagKeyIndices, &v.Indices),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Hashtag) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(hashtagKeyText, &v.Text),
		c.Encode(hashtagKeyIndices, &v.Indices),
	)
}

// The keys of Mention.
const (
	mentionKeyScreenName = "screen_name"
	mentionKeyName       = "name"
	mentionKeyID         = "id"
	mentionKeyIDStr      = "id_str"
	mentionKeyIndices    = "indices"
)

// DecodeFrom implements [codable.Decodable].
func (v *Mention) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(mentionKeyScreenName, &v.ScreenName),
		c.Decode(mentionKeyName, &v.Name),
		c.Decode(mentionKeyID, &v.ID),
		c.Decode(mentionKeyIDStr, &v.IDStr),
		c.Decode(mentionKeyIndices, &v.Indices),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Mention) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(mentionKeyScreenName, &v.ScreenName),
		c.Encode(mentionKeyName, &v.Name),
		c.Encode(mentionKeyID, &v.ID),
		c.Encode(mentionKeyIDStr, &v.IDStr),
		c.Encode(mentionKeyIndices, &v.Indices),
	)
}

// The keys of Media.
const (
	mediaKeyID                = "id"
	mediaKeyIDStr             = "id_str"
	mediaKeyIndices           = "indices"
	mediaKeyMediaURL          = "media_url"
	mediaKeyMediaURLHTTPS     = "media_url_https"
	mediaKeyURL               = "url"
	mediaKeyDisplayURL        = "display_url"
	mediaKeyExpandedURL       = "expanded_url"
	mediaKeyType              = "type"
	mediaKeySizes             = "sizes"
	mediaKeySourceStatusID    = "source_status_id"
	mediaKeySourceStatusIDStr = "source_status_id_str"
)

// DecodeFrom implements [codable.Decodable].
func (v *Media) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(mediaKeyID, &v.ID),
		c.Decode(mediaKeyIDStr, &v.IDStr),
		c.Decode(mediaKeyIndices, &v.Indices),
		c.Decode(mediaKeyMediaURL, &v.MediaURL),
		c.Decode(mediaKeyMediaURLHTTPS, &v.MediaURLHTTPS),
		c.Decode(mediaKeyURL, &v.URL),
		c.Decode(mediaKeyDisplayURL, &v.DisplayURL),
		c.Decode(mediaKeyExpandedURL, &v.ExpandedURL),
		c.Decode(mediaKeyType, &v.Type),
		c.Decode(mediaKeySizes, &v.Sizes),
		c.Decode(mediaKeySourceStatusID, &v.SourceStatusID),
		c.Decode(mediaKeySourceStatusIDStr, &v.SourceStatusIDStr),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *Media) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(mediaKeyID, &v.ID),
		c.Encode(mediaKeyIDStr, &v.IDStr),
		c.Encode(mediaKeyIndices, &v.Indices),
		c.Encode(mediaKeyMediaURL, &v.MediaURL),
		c.Encode(mediaKeyMediaURLHTTPS, &v.MediaURLHTTPS),
		c.Encode(mediaKeyURL, &v.URL),
		c.Encode(mediaKeyDisplayURL, &v.DisplayURL),
		c.Encode(mediaKeyExpandedURL, &v.ExpandedURL),
		c.Encode(mediaKeyType, &v.Type),
		c.Encode(mediaKeySizes, &v.Sizes),
		c.Encode(mediaKeySourceStatusID, &v.SourceStatusID),
		c.Encode(mediaKeySourceStatusIDStr, &v.SourceStatusIDStr),
	)
}

// The keys of MediaSizes.
const (
	mediaSizesKeyMedium = "medium"
	mediaSizesKeySmall  = "small"
	mediaSizesKeyThumb  = "thumb"
	mediaSizesKeyLarge  = "large"
)

// DecodeFrom implements [codable.Decodable].
func (v *MediaSizes) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(mediaSizesKeyMedium, &v.Medium),
		c.Decode(mediaSizesKeySmall, &v.Small),
		c.Decode(mediaSizesKeyThumb, &v.Thumb),
		c.Decode(mediaSizesKeyLarge, &v.Large),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *MediaSizes) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(mediaSizesKeyMedium, &v.Medium),
		c.Encode(mediaSizesKeySmall, &v.Small),
		c.Encode(mediaSizesKeyThumb, &v.Thumb),
		c.Encode(mediaSizesKeyLarge, &v.Large),
	)
}

// The keys of MediaSize.
const (
	mediaSizeKeyW      = "w"
	mediaSizeKeyH      = "h"
	mediaSizeKeyResize = "resize"
)

// DecodeFrom implements [codable.Decodable].
func (v *MediaSize) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode(mediaSizeKeyW, &v.W),
		c.Decode(mediaSizeKeyH, &v.H),
		c.Decode(mediaSizeKeyResize, &v.Resize),
	)
}

// EncodeTo implements [codable.Encodable].
func (v *MediaSize) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode(mediaSizeKeyW, &v.W),
		c.Encode(mediaSizeKeyH, &v.H),
		c.Encode(mediaSizeKeyResize, &v.Resize),
	)
}
