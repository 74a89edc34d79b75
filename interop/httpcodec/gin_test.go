package httpcodec_test

import (
	"errors"
	"maps"
	"mime/multipart"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

// These types are written for gin alone.
type (
	ListParams struct {
		Page   int       `form:"page,default=1" binding:"min=1"`
		Sort   string    `form:"sort" binding:"omitempty,oneof=name date"`
		IDs    []int     `form:"ids[]" binding:"max=2,dive,gt=0"`
		Colors []string  `form:"colors" collection_format:"csv"`
		Sizes  []int     `form:"sizes" collection_format:"pipes"`
		Active *bool     `form:"active"`
		From   time.Time `form:"from" time_format:"02/01/2006" time_utc:"1"`
		To     time.Time `form:"to" time_format:"2006-01-02" time_utc:"1" binding:"omitempty,gtfield=From"`
	}
	Paging struct {
		Limit  int    `form:"limit"`
		Cursor string `form:"cursor"`
	}
	UserURI struct {
		ID string `uri:"id" binding:"required,uuid"`
	}
	AuthHeader struct {
		Token string `header:"Authorization" binding:"required,startswith=Bearer"`
		Rate  int    `header:"x-rate"`
	}
	UserBody struct {
		ID        string `json:"id"`
		Email     string `json:"email" binding:"required,email"`
		Password  string `json:"password" binding:"required,min=8"`
		Confirm   string `json:"confirm" binding:"eqfield=Password"`
		Age       *int   `json:"age" binding:"omitempty,gte=18"`
		Addresses []struct {
			City string `json:"city" binding:"required"`
			Zip  string `json:"zip"`
		} `json:"addresses" binding:"dive"`
	}
	updateUser struct {
		UserURI
		AuthHeader
		Paging
		UserBody
	}
	avatar struct {
		Name  string                  `form:"name" binding:"required"`
		File  *multipart.FileHeader   `form:"image" binding:"required"`
		Extra []*multipart.FileHeader `form:"extra" binding:"max=2"`
	}
)

// agree checks that gin's calls and Decode both refuse a request, or both give the same value.
func agree[T any](t *testing.T, e exchange, id string, bind func(*gin.Context, *T) error) {
	t.Helper()
	newContext := func() *gin.Context {
		method, target, _ := strings.Cut(e.request, " ")
		c, _ := gin.CreateTestContext(httptest.NewRecorder())
		c.Request, c.Params = httptest.NewRequest(method, target, strings.NewReader(e.body)), gin.Params{{Key: "id", Value: id}}
		maps.Copy(c.Request.Header, e.header)
		withPathValues(c)
		return c
	}
	var want T
	ginErr := bind(newContext(), &want)
	got, err := httpcodec.Decode[T](newContext().Request)
	if ginErr != nil {
		assert.NotEmpty(t, codable.Errors(err), "%s %s: gin says %v, and we %v", e.request, e.body, ginErr, err)
	} else if assert.NoError(t, err, "%s %s", e.request, e.body) {
		assert.Equal(t, want, got, "%s %s", e.request, e.body)
	}
}

func TestGinsTypesMeanTheSame(t *testing.T) {
	gin.SetMode(gin.TestMode)
	for _, query := range []string{
		"", "page=2&sort=name&active=false", "page=0", "page=", "sort=size", "sort=", "ids[]=1&ids[]=2", "ids[]=0", "ids[]=1&ids[]=2&ids[]=3",
		"colors=red,blue", "sizes=1|2", "from=03/06/2024&to=2024-06-04", "from=03/06/2024&to=2024-06-02", "from=2024-06-03x",
	} {
		agree(t, exchange{request: "GET /?" + query}, "", func(c *gin.Context, p *ListParams) error { return c.ShouldBindQuery(p) })
		type post struct {
			ListParams `codable:",in=query"`
		}
		agree(t, exchange{request: "POST /?" + query}, "", func(c *gin.Context, p *post) error { return c.ShouldBindQuery(p) })
	}
	type pagedPost struct {
		Paging `codable:",in=query"`
	}
	agree(t, exchange{request: "POST /?limit=1"}, "", func(c *gin.Context, p *pagedPost) error { return c.ShouldBindQuery(p) })

	bindUser := func(c *gin.Context, u *updateUser) error {
		return errors.Join(c.ShouldBindUri(&u.UserURI), c.ShouldBindHeader(&u.AuthHeader), c.ShouldBindQuery(&u.Paging), c.ShouldBindJSON(&u.UserBody))
	}
	const id, user = "6ba7b810-9dad-11d1-80b4-00c04fd430c8", `{"email": "a@example.com", "password": "12345678", "confirm": "12345678"`
	authorized := header("application/json", "Authorization", "Bearer t", "X-Rate", "3")
	for _, body := range []string{
		user + `}`, user + `, "id": "other", "age": 18, "addresses": [{"city": "Lyon"}]}`, user + `, "age": 17}`, user + `, "age": null}`,
		user + `, "addresses": [{"zip": "1"}]}`, `{"email": "a@example.com", "password": "12345678"}`, `{}`, `{`,
	} {
		agree(t, exchange{request: "PUT /?limit=5", body: body, header: authorized}, id, bindUser)
	}
	agree(t, exchange{request: "PUT /", body: user + "}", header: authorized}, "7", bindUser)
	agree(t, exchange{request: "PUT /", body: user + "}", header: asJSON}, id, bindUser)

	namePart := strings.Replace(captionPart, "caption", "name", 1)
	extraPart := strings.Replace(imagePart, `"image"`, `"extra"`, 1)
	for _, parts := range []string{namePart + imagePart, namePart, imagePart, namePart + imagePart + extraPart, namePart + imagePart + strings.Repeat(extraPart, 3)} {
		agree(t, exchange{request: "POST /", body: parts + lastPart, header: asUpload}, "", func(c *gin.Context, a *avatar) error { return c.ShouldBind(a) })
	}
}
