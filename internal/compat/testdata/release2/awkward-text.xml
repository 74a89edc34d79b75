<awkwardText><Backslash>C:\dir\</Backslash><Quotes>it's "q"</Quotes><Lines>it's
x</Lines><Dollar>pa$SWORD ${HOME} `id`</Dollar><Spaces> a </Spaces><Hash>a #b</Hash><Formula>=1+2</Formula><LeadingLine>
x</LeadingLine><Digits>00731</Digits><Exponent>e1</Exponent><Tag>!secret db</Tag><Excel>="00731"</Excel><Missing>NA</Missing><Commas>4,9</Commas></awkwardText>