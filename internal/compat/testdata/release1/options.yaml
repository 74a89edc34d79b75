data:
  item:
    created_at: 1709211845000
    html_body: 3c703e
    max_wait: 1000
    user_id: 1
