name: ada
admin: true
