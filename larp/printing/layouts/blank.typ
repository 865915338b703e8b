#import "style.typ": *
#import "sheet.typ": sheet

#show: base
#set page(margin: (y: 14mm))
#sheet(items.first())
