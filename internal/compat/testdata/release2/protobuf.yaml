type_url: u
